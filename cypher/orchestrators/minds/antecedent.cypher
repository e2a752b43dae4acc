// The thing of which one of $keys was last stated in the ten messages, and the half hour, up to a
// message, among those said to the same audience.
// Example: {room: 'home', heard_in: '3c…', at: datetime(), seq: 7, keys: ['time', 'day']}
MATCH (m:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: $heard_in})
USING INDEX SEEK m:Memory(tenant, agent, room, heard_in, at, seq)
WHERE m.at <= datetime($at) AND m.seq <= $seq
WITH m
ORDER BY m.tenant DESC, m.agent DESC, m.room DESC, m.heard_in DESC, m.at DESC, m.seq DESC
LIMIT 10
MATCH (s:Belief)-[:EVIDENCE]->(m)
WHERE m.at >= datetime($at) - duration('PT30M') AND s.subject IS NOT NULL AND s.key IN $keys
RETURN s.subject AS subject
ORDER BY s.id DESC
LIMIT 1
