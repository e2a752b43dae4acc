// Begins epoch $epoch of a member list at $at, in which $joining are members and $leaving are not.
// Epoch 0 has a null $at, and covers all earlier time. Any epoch that is dated later than $at is
// moved back to $at, so that epoch numbers and times stay in the same order.
// Each of $joining is [id, the earliest epoch that any history reaches].
// Example: {room: 'home', id: '9f…', epoch: 1, size: 4, at: datetime(), joining: [['kate', null]],
//           leaving: [], history: null, settled_at: datetime(), heard_until: datetime()}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
SET room.epoch = $epoch, room.size = $size, room.settled_at = datetime($settled_at),
  room.heard_until = datetime($heard_until)
WITH room
CALL () {
  MATCH (ahead:Epoch {tenant: $tenant, agent: $agent, room: $room})
  USING INDEX SEEK ahead:Epoch(tenant, agent, room, since, number)
  WHERE ahead.since > datetime($at) AND ahead.number IS NOT NULL
  SET ahead.since = datetime($at)
}
CREATE (:Epoch {
  tenant: $tenant, agent: $agent, id: $id, room: $room, number: $epoch, size: $size,
  since: datetime(coalesce($at, '0001-01-01T00:00Z'))
})-[:OF]->(room)
WITH room
CALL (room) {
  UNWIND $leaving AS id
  MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
  WITH id, @kept(given) AS person
  MATCH (person)-[stay:MEMBER_OF]->(room)
  WHERE stay.last_epoch IS NULL AND @start_id(stay, person) = id
  SET stay.last_epoch = $epoch - 1, stay.left_at = datetime($at)
}
UNWIND $joining AS joiner
MATCH (person:Person {tenant: $tenant, agent: $agent, id: joiner[0]})
CREATE (person)-[:MEMBER_OF {
  first_epoch: $epoch, joined_at: datetime($at), history: $history, hears_from: joiner[1]
}]->(room)
