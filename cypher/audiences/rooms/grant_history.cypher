// Lets people hear what was said before one of their stays began. Returns how many stays changed.
// Example: {room: 'home', stays: [{person: 'kate', first_epoch: 1}]}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
UNWIND $stays AS granted
MATCH (given:Person {tenant: $tenant, agent: $agent, id: granted.person})
WITH room, granted, @kept(given) AS person
MATCH (person)-[stay:MEMBER_OF {first_epoch: granted.first_epoch}]->(room)
WHERE @start_id(stay, person) = granted.person
  AND stay.first_epoch > 0 AND (NOT coalesce(stay.history, false)
    OR coalesce(stay.hears_from, stay.granted_by) IS NOT NULL)
SET stay.history = true, stay.hears_from = null, stay.granted_by = null
RETURN count(stay) AS granted
