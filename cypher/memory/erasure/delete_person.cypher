// Deletes a person with their other ids and names, and the seats that were not needed. It blanks
// every stored error, since one might quote a message.
// Example: {id: 'ana'}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
MATCH (brain)-[erasing:ERASING]->(person)
CALL () {
  MATCH (batch:Batch {tenant: $tenant, agent: $agent})
  USING INDEX SEEK batch:Batch(tenant, agent, id)
  WHERE batch.id IS NOT NULL AND batch.error IS NOT NULL
  SET batch.error = null
}
CALL (erasing) {
  UNWIND erasing.seats AS id
  MATCH (seat:Person {tenant: $tenant, agent: $agent, id: id})
  WHERE NOT EXISTS { (seat)--() }
  DELETE seat
}
SET brain.merges = brain.merges - COUNT { ()-[:MERGED_INTO]->(person) }, brain.embedder_error = null
FOREACH (part IN [(part:Name|Person)-[:MERGED_INTO|NAMES]->(person) | part] | DETACH DELETE part)
DETACH DELETE person
