// Deletes a person with their other ids, names, dyads, taglines, hints and profiles, and what was
// learned of them. Returns whom they were tied to.
// Example: {id: 'ana'}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
WITH brain, person, [(person)<-[:BETWEEN]-()-[:BETWEEN]->(other) | other.id] AS neighbours
SET brain.merges = brain.merges - COUNT { ()-[:MERGED_INTO]->(person) }
FOREACH (part IN [
  (part)-[:MERGED_INTO|NAMES|BETWEEN|DESCRIBES|AROUND|PROFILES|ABOUT]->(person) | part
] | DETACH DELETE part)
DETACH DELETE person
RETURN neighbours
