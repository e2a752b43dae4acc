// The latest $count messages of $speaker from before a point, in any room, that have a term which
// begins with one of $stems, as [room, id, text, facts]. The terms of the LLM's facts count too, and
// each fact is [quote, terms]. Messages that ask for something to be forgotten are left out.
// Example: {speaker: 'ana', stems: ['locke'], at: datetime(), seq: 7, audiences: ['*'], count: 200}
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $speaker})
WITH @kept(given) AS speaker
MATCH (speaker)-[:SAID]->(m:Memory {kind: 'message'})
WHERE [m.at, m.seq] < [datetime($at), $seq] AND @visible(m)
WITH m, [(fact:Signal {by: 'llm'})-[evidence:EVIDENCE]->(m) WHERE evidence.context IS NULL
  | [fact.quote, fact.terms]] AS facts
WHERE any(stem IN $stems WHERE any(terms IN [m.terms] + [fact IN facts | fact[1]]
    WHERE ' ' + terms CONTAINS ' ' + stem))
  AND NOT EXISTS { (:Request {kind: 'forget'})-[:EVIDENCE]->(m) }
WITH m, facts
ORDER BY m.at DESC, m.seq DESC
LIMIT $count
RETURN collect([m.room, m.message_id, @shown(m), facts]) AS messages
