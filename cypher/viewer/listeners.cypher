// Who listens in a room now, after merges. Unlike `Room.members` it has the seats of the erased,
// which hold the room's prompts back as the people did.
// Example: {room: 'home'}
MATCH (:Room {tenant: $tenant, agent: $agent, id: $room})-[:FOLLOWS*0..1]->(roster)
MATCH (member)-[stay:MEMBER_OF]->(roster)
WHERE stay.last_epoch IS NULL
RETURN collect(DISTINCT member.id) AS listeners
