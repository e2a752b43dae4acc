// Replaces a person in their rooms by the seat for the id under which they joined.
// Example: {id: 'ana', seats: {ana: 'graphbrain:seat:9f…'}}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
MATCH (person)-[old:MEMBER_OF]->(room)
WITH old, room, properties(old) AS kept, $seats[@start_id(old, person)] AS id
MATCH (seat:Person {tenant: $tenant, agent: $agent, id: id})
DELETE old
CREATE (seat)-[moved:MEMBER_OF]->(room)
SET moved = kept, moved.start_as = null
