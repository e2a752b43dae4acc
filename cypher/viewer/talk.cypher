// The messages of $room with the ids $ids, each between up to $count lines before and after it.
// Those are from its own audience or from the room's member list, so no other whisper is among them.
// Example: {room: 'home', ids: ['1'], count: 2}
// Unfiltered: the operator reads why the brain holds something.
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
WITH room, @roster(room) AS roster
WITH room, [(audience:Audience)-[:OF]->(roster) | audience.id] AS audiences
MATCH (room)<-[:SAID_IN]-(m)
WHERE m.message_id IN $ids AND m.forgotten IS NULL
WITH m, [id IN audiences WHERE id <> m.heard_in] + m.heard_in AS audiences
WITH m, reverse(COLLECT {
  UNWIND audiences AS id
  CALL (id, m) {
    MATCH (line:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: id})
    USING INDEX SEEK line:Memory(tenant, agent, room, heard_in, at, seq)
    WHERE line.at <= m.at AND line.seq IS NOT NULL AND (line.at < m.at OR line.seq < m.seq)
      AND line.forgotten IS NULL
    RETURN line
    ORDER BY line.tenant DESC, line.agent DESC, line.room DESC, line.heard_in DESC, line.at DESC,
      line.seq DESC
    LIMIT $count
  }
  RETURN line ORDER BY line.at DESC, line.seq DESC LIMIT $count
}) + m + COLLECT {
  UNWIND audiences AS id
  CALL (id, m) {
    MATCH (line:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: id})
    USING INDEX SEEK line:Memory(tenant, agent, room, heard_in, at, seq)
    WHERE line.at >= m.at AND line.seq IS NOT NULL AND (line.at > m.at OR line.seq > m.seq)
      AND line.forgotten IS NULL
    RETURN line
    ORDER BY line.tenant, line.agent, line.room, line.heard_in, line.at, line.seq
    LIMIT $count
  }
  RETURN line ORDER BY line.at, line.seq LIMIT $count
} AS lines
RETURN m.message_id AS id, m.audience = 'everyone' AS is_public,
  [line IN lines | @viewer_line(line)] AS lines
