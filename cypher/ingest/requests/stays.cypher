// The present stays of a room's members, the latest joiner first. `reach` is the first epoch from
// which they have heard everything, in the rooms that follow this one too.
// Example: {room: 'home'}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
WITH room, CASE WHEN EXISTS { (:Room {history: 'closed'})-[:FOLLOWS]->(room) }
  THEN 'closed' ELSE room.history END AS setting
MATCH (member)-[stay:MEMBER_OF]->(room)
WHERE stay.last_epoch IS NULL AND stay.unlisted IS NULL
RETURN member.id AS person, stay.first_epoch AS first_epoch, @hears_from(stay, setting) AS reach
ORDER BY first_epoch DESC, person
