// What is visibly between each two of $people, as [talk, said]. In each, `a` sorts before `b`.
//
//   talk  [a, b, messages, warm ones, last_at, warm_at, valence, [sharp_at per tally], salience,
//         amends_at], with times in epoch milliseconds
//   said  the roles that hold, and each one's latest rating of the other as [value, time, how]
//
// Valence is as in social/ties/circle.
// Example: {people: ['ana', 'ben', 'mum'], audiences: ['everyone'], now: datetime(),
//           half_life_ms: 604800000}
UNWIND $people AS id
MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
WITH collect(person) AS people
WITH people, datetime($now) AS now, datetime($now).epochMillis AS now_ms
CALL (people, now_ms) {
  UNWIND people AS source
  MATCH (source)-[tie:TALKS_TO]->(target)
  WHERE target IN people AND target <> source AND @visible(tie)
  WITH CASE WHEN source.id < target.id THEN [source.id, target.id] ELSE [target.id, source.id] END
    AS pair,
    tie {.count, .warm, .last_at, .warm_at, .warmth, .charge, .sharp_at, .salience, .amends_at} AS t
  WITH pair, t, t.last_at.epochMillis AS last_at
  WITH pair, t, last_at,
    CASE WHEN last_at > now_ms THEN 1 ELSE 0.5 ^ (toFloat(now_ms - last_at) / $half_life_ms) END AS d
  WITH pair, [
    sum(t.count), sum(t.warm), max(last_at), max(t.warm_at.epochMillis),
    sum(t.warmth * d) / (1.0 + sum(t.charge * d)), collect([at IN t.sharp_at | at.epochMillis]),
    sum(t.salience), max(t.amends_at.epochMillis)
  ] AS totals
  RETURN collect(pair + totals) AS talk
}
CALL (people, now) {
  UNWIND people AS source
  MATCH (source)-[said:RELATED|RATED]->(target)
  WHERE target IN people AND target <> source AND @visible(said)
  WITH said, source.id < target.id AS forward, [source.id, target.id] AS ids,
    CASE WHEN said:RATED THEN [said.at, said.seq, said.value, said.at.epochMillis, said.how] END
      AS rating
  WITH CASE WHEN forward THEN ids ELSE reverse(ids) END AS pair,
    max(CASE WHEN forward THEN rating END)[2..] AS a_rates_b,
    max(CASE WHEN NOT forward THEN rating END)[2..] AS b_rates_a,
    collect(CASE WHEN said:RELATED THEN said END) AS stated
  RETURN collect({
    pair: pair, ratings: [a_rates_b, b_rates_a],
    roles: [role IN stated WHERE @holds_among(role, stated, now)
      | role {.role, .kind, .bond, person: startNode(role).id}]
  }) AS said
}
RETURN [talk, said] AS dyads
