// A room's last visible messages, oldest first, and the agent's last initiatives there: `latest` as
// [when, when its lease ends unless it was sent], and `sent` by `seq`. `passed` is the `seq` at which
// it last chose to say nothing. Times are in epoch microseconds.
// Example: {room: 'home', audiences: ['everyone'], messages: 30, initiatives: 3}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
RETURN brain.seq AS seq, coalesce(room.answered_seq, 0) AS answered,
coalesce(room.utc_offset, 0) AS utc_offset, reverse(COLLECT {
  @latest_in_room(m, $audiences, $messages)
  WITH m, head([(speaker)-[:SAID]->(m) | speaker]) AS speaker
  ORDER BY m.at DESC, m.seq DESC
  LIMIT $messages
  RETURN [m.message_id, speaker.id, speaker.name, left(@shown(m), 1000),
    @micros(m.at), m.seq, m.valence, m.salience]
}) AS talk,
COLLECT {
  MATCH (i:Initiative {tenant: $tenant, agent: $agent, room: $room})
  USING INDEX SEEK i:Initiative(tenant, agent, room, at)
  WHERE i.at IS NOT NULL AND i.state <> 'passed'
  RETURN [@micros(i.at),
    CASE i.state WHEN 'leased' THEN @micros(i.until) END]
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
