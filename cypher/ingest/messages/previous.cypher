// For each of $points, the room's last $count messages up to that time that were said to that
// audience, newest first, with the situation of the newest. Times are in epoch microseconds.
// Example: {room: 'home', count: 13, points: [{audience: '9f…', at: datetime()}]}
UNWIND $points AS point
WITH point.audience AS audience, datetime(point.at) AS at
CALL (audience, at) {
  MATCH (m:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: audience})
  USING INDEX SEEK m:Memory(tenant, agent, room, heard_in, at, seq)
  WHERE m.at <= at AND m.seq IS NOT NULL
  WITH m
  ORDER BY m.tenant DESC, m.agent DESC, m.room DESC, m.heard_in DESC, m.at DESC, m.seq DESC
  LIMIT $count
  RETURN collect(m) AS messages
}
WITH audience, messages, messages[0] AS newest
WHERE newest IS NOT NULL
RETURN collect({
  audience: audience, newest: newest.message_id,
  turns: [m IN messages |
    [m.at.epochSeconds * 1000000 + m.at.microsecond, m.seq, left(m.text, 1000), m.valence, m.regard]],
  speaker: head([(speaker)-[said:SAID]->(newest) | coalesce(said.start_as, speaker.id)]),
  situation: head([(newest)-[:PART_OF]->(s) |
    [s.id, s.type, s.messages, s.last_at.epochSeconds * 1000000 + s.last_at.microsecond]])
}) AS previous
