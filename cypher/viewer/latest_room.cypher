// Of the rooms that $person is in, or else has been in, the one where somebody spoke last.
// Example: {person: 'ana'}
MATCH (:Person {tenant: $tenant, agent: $agent, id: $person})-[stay:MEMBER_OF]->(room)
RETURN room.id AS id
ORDER BY stay.last_epoch IS NULL DESC, room.public, coalesce(room.answered_seq, -1) DESC, room.id
LIMIT 1
