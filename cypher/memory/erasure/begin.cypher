// Marks a person as being erased, which is what lets a later call or tick finish the work. Gives no
// row if there is no such person.
// Example: {id: 'ana', stand_in: false}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $id})
WITH brain, @kept(given) AS person
MERGE (brain)-[erasing:ERASING]->(person)
ON CREATE SET erasing.stand_in = $stand_in
SET brain.due_at = datetime('0001-01-01T00:00Z')
RETURN person.id AS id
