// The messages of a room that were said to $audiences, up to $before before a point and $after after
// it. Each list has the nearest first, as [id, speaker, text, time, seq, reply_to, read by the LLM].
// Example: {room: 'home', audiences: ['9f…'], at: datetime(), seq: 7, before: 6, after: 200}
WITH datetime($at) AS at
CALL (at) {
  @each_audience(audience)
  CALL (audience, at) {
    MATCH (m:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: audience})
    USING INDEX SEEK m:Memory(tenant, agent, room, heard_in, at, seq)
    WHERE m.at <= at AND m.seq IS NOT NULL AND (m.at < at OR m.seq < $seq)
    RETURN m, -1 AS side
    ORDER BY m.tenant DESC, m.agent DESC, m.room DESC, m.heard_in DESC, m.at DESC, m.seq DESC
    LIMIT $before
    UNION ALL
    MATCH (m:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: audience})
    USING INDEX SEEK m:Memory(tenant, agent, room, heard_in, at, seq)
    WHERE m.at >= at AND m.seq IS NOT NULL AND (m.at > at OR m.seq > $seq)
    RETURN m, 1 AS side
    ORDER BY m.tenant, m.agent, m.room, m.heard_in, m.at, m.seq
    LIMIT $after
  }
  WITH side, [m.message_id, head([(by)-[said:SAID]->(m) | @start_id(said, by)]), @shown(m),
    @micros(m.at), m.seq, m.reply_to, m.llm_version IS NOT NULL] AS line
  ORDER BY side * line[3], side * line[4]
  RETURN collect(CASE side WHEN -1 THEN line END)[..$before] AS before,
    collect(CASE side WHEN 1 THEN line END)[..$after] AS after
}
RETURN [before, after] AS lines
