// Marks the stays of $carried, which have just ended only because those ids are merged with one that
// left. The marks of $left go, since the host has now removed them by their own ids. A null $left
// stands for everybody.
// Example: {room: 'home', carried: ['sam1'], left: ['sam2']}
MATCH (person)-[stay:MEMBER_OF]->(room:Room {tenant: $tenant, agent: $agent, id: $room})
WITH room, stay, @start_id(stay, person) AS id
WHERE stay.carried_out AND coalesce(id IN $left, true)
  OR id IN $carried AND stay.last_epoch = room.epoch - 1
SET stay.carried_out = CASE WHEN id IN $carried THEN true END
