// The latest $count messages of $speaker from before a point, in any room, whose terms have a word
// that begins with one of $stems, as [room, id, text]. Messages that ask for something to be
// forgotten are left out.
// Example: {speaker: 'ana', stems: ['locke'], at: datetime(), seq: 7, audiences: ['*'], count: 200}
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $speaker})
WITH @kept(given) AS speaker
MATCH (speaker)-[:SAID]->(m:Memory {kind: 'message'})
WHERE [m.at, m.seq] < [datetime($at), $seq] AND @visible(m)
  AND any(stem IN $stems WHERE ' ' + m.terms CONTAINS ' ' + stem)
  AND NOT EXISTS { (:Request {kind: 'forget'})-[:EVIDENCE]->(m) }
WITH m
ORDER BY m.at DESC, m.seq DESC
LIMIT $count
RETURN collect([m.room, m.message_id, @shown(m)]) AS messages
