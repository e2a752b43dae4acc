// A room's last visible messages, oldest first, and the agent's last initiatives there: `latest` as
// [when, when its lease ends unless it was sent], and `sent` by `seq`. `passed` is the `seq` at which
// it last chose to say nothing. Times are in epoch microseconds.
// Example: {room: 'home', audiences: ['everyone'], messages: 30, initiatives: 3}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
RETURN brain.seq AS seq, coalesce(room.answered_seq, 0) AS answered,
coalesce(room.utc_offset, 0) AS utc_offset, reverse(COLLECT {
  UNWIND $audiences AS audience
  CALL (audience) {
    MATCH (m:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: audience})
    USING INDEX SEEK m:Memory(tenant, agent, room, heard_in, at, seq)
    WHERE m.at IS NOT NULL AND m.seq IS NOT NULL
    RETURN m
    ORDER BY m.tenant DESC, m.agent DESC, m.room DESC, m.heard_in DESC, m.at DESC, m.seq DESC
    LIMIT $messages
  }
  WITH m, head([(speaker)-[:SAID]->(m) | speaker]) AS speaker
  ORDER BY m.at DESC, m.seq DESC
  LIMIT $messages
  RETURN [m.message_id, speaker.id, speaker.name, left(m.text, 1000),
    m.at.epochSeconds * 1000000 + m.at.microsecond, m.seq, m.valence, m.salience]
}) AS talk,
COLLECT {
  MATCH (i:Initiative {tenant: $tenant, agent: $agent, room: $room})
  USING INDEX SEEK i:Initiative(tenant, agent, room, at)
  WHERE i.at IS NOT NULL AND i.state <> 'passed'
  RETURN [i.at.epochSeconds * 1000000 + i.at.microsecond,
    CASE i.state WHEN 'leased' THEN i.until.epochSeconds * 1000000 + i.until.microsecond END]
  ORDER BY i.tenant DESC, i.agent DESC, i.room DESC, i.at DESC
  LIMIT $initiatives
} AS latest,
COLLECT {
  MATCH (i:Initiative {tenant: $tenant, agent: $agent, room: $room})
  USING INDEX SEEK i:Initiative(tenant, agent, room, at)
  WHERE i.at IS NOT NULL AND i.state = 'sent'
  RETURN i.seq
  ORDER BY i.tenant DESC, i.agent DESC, i.room DESC, i.at DESC
  LIMIT $initiatives
} AS sent,
head(COLLECT {
  MATCH (i:Initiative {tenant: $tenant, agent: $agent, id: 'passed:' + $room}) RETURN i.seq
}) AS passed
