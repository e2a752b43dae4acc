// A room's latest $count confidences, newest first. `lines` are the messages that each covers, oldest
// first, as [id, speaker, text, time, seq], and `answered_seq` is the room's last by a person.
// Example: {room: 'home', count: 10}
MATCH (request:Request {tenant: $tenant, agent: $agent, room: $room, kind: 'confide'})
USING INDEX SEEK request:Request(tenant, agent, room, kind, seq)
WHERE request.seq IS NOT NULL AND request.outcome = 'kept' AND request.epoch IS NOT NULL
WITH request
ORDER BY request.tenant DESC, request.agent DESC, request.room DESC, request.kind DESC,
  request.seq DESC
LIMIT $count
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
WITH request {.id, .epoch, .leads_in, answered_seq: room.answered_seq, lines: COLLECT {
  MATCH (request)-[:COVERS]->(m:Memory)
  RETURN [m.message_id, head([(by)-[said:SAID]->(m) | @start_id(said, by)]),
    left(@shown(m), 1000), @micros(m.at), m.seq]
  ORDER BY m.at, m.seq
}} AS confidence
RETURN collect(confidence) AS confidences
