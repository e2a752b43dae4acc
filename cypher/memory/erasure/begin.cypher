// Marks a person as being erased, which is what lets a later call or tick finish the work. Gives
// their ids, names and number of roles, the time of their newest message, and everybody else's
// names of several words.
// Example: {id: 'ana', stand_in: false}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $id})
WITH brain, @kept(given) AS person
MERGE (brain)-[erasing:ERASING]->(person)
ON CREATE SET erasing.stand_in = $stand_in
SET brain.due_at = datetime('0001-01-01T00:00Z')
RETURN person.id AS id, [(same)-[:MERGED_INTO*0..1]->(person) | same.id] AS ids,
  erasing.stand_in AS stand_in, [(name)-[:NAMES]->(person) | name.words] AS names,
  COUNT { (person)-[:RELATED|RATED]-() } AS roles,
  head(COLLECT { MATCH (person)-[:SAID]->(m) RETURN m.at ORDER BY m.at DESC LIMIT 1 }) AS newest,
  COLLECT {
    MATCH (name:Name {tenant: $tenant, agent: $agent}) USING INDEX SEEK name:Name(tenant, agent, id)
    WHERE name.id IS NOT NULL AND size(name.words) > 1
    RETURN name.words
  } AS others
