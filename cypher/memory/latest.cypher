// The $count latest visible memories of any room from $since to $as_of, and by $speaker if given.
// Example: {audiences: ['everyone'], since: datetime(), as_of: datetime(), speaker: null, count: 10}
// Unfiltered (m): found by way of the visible audiences.
WITH datetime($since) AS since, datetime($as_of) AS as_of, head(COLLECT {
  MATCH (given:Person {tenant: $tenant, agent: $agent, id: $speaker})
  RETURN @kept(given)
}) AS speaker
@each_audience(id)
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
MATCH (m)-[:VISIBLE_TO]->(audience)
WHERE m.text <> '' AND @fits(m, since, as_of, speaker)
WITH m
ORDER BY m.at DESC, m.seq DESC
LIMIT $count
RETURN collect(@message_row(m)) AS found
