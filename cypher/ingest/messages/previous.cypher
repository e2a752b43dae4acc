// For each of $points, the room's last $count messages up to that time that were said to that
// audience, newest first, with the situation of the newest. A null time is the end of time. With
// $latest, the room's present audience is one more point. Each message comes with the things that
// it states beliefs of, for a later "it". Times are in epoch microseconds.
// Example: {room: 'home', count: 13, latest: true, points: [{audience: '9f…', at: datetime()}]}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
WITH room, @roster(room) AS roster
UNWIND $points + CASE WHEN NOT $latest THEN [] WHEN room.public THEN [{audience: 'everyone'}]
  ELSE COLLECT {
    MATCH (present:Audience)-[:OF]->(roster)
    WHERE present.epoch = roster.epoch AND present.history = room.history
      AND NOT EXISTS { ()-[:IN]->(present) }
    RETURN {audience: present.id}
    LIMIT 1
  } END AS point
WITH point.audience AS audience, datetime(coalesce(point.at, '9999-12-31T23:59:59.999999Z')) AS at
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
    [@micros(m.at), m.seq, left(@shown(m), 1000), m.valence, m.regard]],
  subjects: COLLECT {
    UNWIND messages[..10] AS m
    MATCH (belief:Belief)-[:EVIDENCE]->(m)
    WHERE belief.subject IS NOT NULL AND belief.text IS NULL
    RETURN [m.seq, belief.id, belief.subject, belief.key]
  },
  speaker: head([(speaker)-[said:SAID]->(newest) | @start_id(said, speaker)]),
  situation: head([(newest)-[:PART_OF]->(s) |
    [s.id, s.type, s.messages, @micros(s.last_at)]])
}) AS previous
