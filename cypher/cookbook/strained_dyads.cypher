// Pairs with two or more sharp remarks in the past week, or a rating of -0.5 or less.
// Remarks, and ill ratings other than the host's, no longer count once each of the two has since
// apologised to the other or accepted an apology. That is read from the tallies, whereas a prompt
// reads the messages, so it also sees one side forgive. `warm_since` says whether a warm word has
// followed. A null $now is the server's time.
// :param {tenant: 'default', agent: 'agent', now: null, limit: 100}
MATCH (a:Person {tenant: $tenant, agent: $agent})
WHERE a.id IS NOT NULL
MATCH (a)-[tie:TALKS_TO|RATED]-(b)
WHERE a.id < b.id
WITH a, b, collect(tie) AS ties, coalesce(datetime($now), datetime()) - duration('P7D') AS since,
  max(CASE WHEN startNode(tie) = a THEN tie.amends_at END) AS by_a,
  max(CASE WHEN startNode(tie) = b THEN tie.amends_at END) AS by_b
UNWIND ties AS tie
WITH a, b, tie, since, CASE WHEN by_a < by_b THEN by_a WHEN by_b <= by_a THEN by_b END AS peace
WITH a, b, tie, CASE WHEN peace > since THEN peace ELSE since END AS since,
  CASE WHEN tie:RATED THEN [tie.at, tie.seq, CASE
    WHEN tie.value < 0 AND tie.how <> 'host' AND tie.at <= peace THEN null ELSE tie.value END
  ] END AS rating
WITH a, b, sum(size([at IN coalesce(tie.sharp_at, []) WHERE at > since])) AS sharp_remarks,
  coalesce(max(tie.warm_at) > max(tie.sharp_at[0]), false) AS warm_since,
  max(CASE WHEN startNode(tie) = a THEN rating END)[2] AS a_rates_b,
  max(CASE WHEN startNode(tie) = b THEN rating END)[2] AS b_rates_a
WHERE sharp_remarks >= 2 OR a_rates_b <= -0.5 OR b_rates_a <= -0.5
RETURN a.id AS a, b.id AS b, sharp_remarks, warm_since, a_rates_b, b_rates_a
ORDER BY sharp_remarks DESC, a, b
LIMIT toInteger($limit)
