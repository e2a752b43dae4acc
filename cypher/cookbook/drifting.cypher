// Pairs who exchanged five or more messages, and none in the last $days days.
// A null $now is the server's time.
// :param {tenant: 'default', agent: 'agent', days: 60, now: null, limit: 100}
MATCH (a:Person {tenant: $tenant, agent: $agent})
WHERE a.id IS NOT NULL
MATCH (a)-[tie:TALKS_TO]-(b)
WHERE a.id < b.id
WITH a, b, sum(tie.count) AS messages, max(tie.last_at) AS last_at
WHERE messages >= 5 AND last_at <= coalesce(datetime($now), datetime()) - duration({days: $days})
RETURN a.id AS a, b.id AS b, messages, last_at
ORDER BY messages DESC, a, b
LIMIT toInteger($limit)
