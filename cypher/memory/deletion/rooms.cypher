// Deletes emptied rooms with their member lists, and the seats that were nowhere else.
// Example: {rooms: ['dm']}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
WITH brain, [id IN brain.deleting_rooms WHERE NOT id IN $rooms] AS others
SET brain.deleting_rooms = CASE WHEN others <> [] THEN others END
WITH brain
UNWIND $rooms AS id
MATCH (room:Room {tenant: $tenant, agent: $agent, id: id})
WITH room, [(seat {name: ''})-[:MEMBER_OF]->(room) | seat] AS seats
FOREACH (epoch IN [(epoch:Epoch)-[:OF]->(room) | epoch] | DETACH DELETE epoch)
DETACH DELETE room
WITH seats
UNWIND seats AS seat
WITH DISTINCT seat
WHERE NOT EXISTS { (seat)--() }
DELETE seat
