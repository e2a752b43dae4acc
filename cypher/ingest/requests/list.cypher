// The latest $count requests of a room, oldest first. $id or $message, if given, narrow them.
// Example: {room: 'home', id: null, message: null, count: 1000}
MATCH (request:Request {tenant: $tenant, agent: $agent, room: $room})-[:EVIDENCE]->(message)
USING INDEX SEEK request:Request(tenant, agent, room, kind, seq)
WHERE request.kind IS NOT NULL AND request.seq IS NOT NULL
  AND coalesce(request.id = $id, true) AND coalesce(message.id = $message, true)
WITH request, message
ORDER BY request.seq DESC, request.kind DESC, request.id
LIMIT $count
RETURN reverse(collect(request {
  .id, .kind, .at, .to, .after, .outcome, message: message.message_id, text: @shown(message),
  speaker: head([(speaker)-[asked:ASKED]->(request) | @start_id(asked, speaker)]),
  covers: COLLECT {
    MATCH (request)-[:COVERS]->(covered:Memory)
    RETURN [covered.room, covered.message_id] ORDER BY covered.at, covered.seq
  }
})) AS requests
