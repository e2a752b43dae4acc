// Marks a person as being erased, which is what lets a later call or tick finish the work, and
// gives their ids, names and number of roles, and the time of their newest message.
// Example: {id: 'ana'}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $id})
WITH brain, coalesce(head([(given)-[:MERGED_INTO]->(kept) | kept]), given) AS person
MERGE (brain)-[:ERASING]->(person)
SET brain.due_at = datetime('0001-01-01T00:00Z')
RETURN person.id AS id, [(same)-[:MERGED_INTO*0..1]->(person) | same.id] AS ids,
  reduce(all = [], same IN [(same)-[:MERGED_INTO*0..1]->(person) | same] |
    all + [id IN [same.id] WHERE NOT same.introduced] + same.name + same.aliases) AS spellings,
  [(name)-[:NAMES]->(person) | name.words] AS names,
  COUNT { (person)-[:RELATED|RATED]-() } AS roles,
  head(COLLECT { MATCH (person)-[:SAID]->(m) RETURN m.at ORDER BY m.at DESC LIMIT 1 }) AS newest
