// Records whether a room has listeners beyond its members. They are one nameless member, $seat, who
// is in no other room. So the audience rule leaves the room only its own past and what is public.
// Example: {room: 'lobby', seat: 'graphbrain:seat:9f…', partial: true}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
MATCH (seat:Person {tenant: $tenant, agent: $agent, id: $seat})-[stay:MEMBER_OF]->(room)
SET room.partial = $partial, stay.unlisted = true, seat.name = ''
WITH seat
MATCH (name)-[:NAMES]->(seat)
DETACH DELETE name
