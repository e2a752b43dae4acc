// Lets current members hear what was said before they joined.
// Example: {room: 'home', people: ['kate']}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
UNWIND $people AS id
MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
MATCH (person)-[stay:MEMBER_OF]->(room)
WHERE stay.last_epoch IS NULL
SET stay.history = true
