// Lets people hear what was said before one of their stays began.
// Example: {room: 'home', stays: [{person: 'kate', first_epoch: 1}]}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
UNWIND $stays AS granted
MATCH (person:Person {tenant: $tenant, agent: $agent, id: granted.person})
MATCH (person)-[stay:MEMBER_OF {first_epoch: granted.first_epoch}]->(room)
SET stay.history = true
