// Deletes a person with their other ids, names, dyads, taglines and hints. Returns whom they were
// tied to.
// Example: {id: 'ana'}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
WITH brain, person, [(person)<-[:BETWEEN]-()-[:BETWEEN]->(other) | other.id] AS neighbours
SET brain.merges = brain.merges - COUNT { ()-[:MERGED_INTO]->(person) }
FOREACH (part IN [(part)-[:MERGED_INTO|NAMES|BETWEEN|DESCRIBES|AROUND]->(person) | part] |
  DETACH DELETE part)
DETACH DELETE person
RETURN neighbours
