// For each of $points, the room's last message up to that time that was said to that audience.
// Example: {room: 'home', points: [{audience: '9f…', at: datetime()}]}
UNWIND $points AS point
WITH point.audience AS audience, datetime(point.at) AS at
CALL (audience, at) {
  MATCH (m:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: audience})
  USING INDEX m:Memory(tenant, agent, room, heard_in, at, seq)
  WHERE m.at <= at AND m.seq IS NOT NULL
  RETURN m
  ORDER BY m.tenant DESC, m.agent DESC, m.room DESC, m.heard_in DESC, m.at DESC, m.seq DESC
  LIMIT 1
}
RETURN collect([m.heard_in, m.at, m.seq, head([(speaker)-[:SAID]->(m) | speaker.id])]) AS previous
