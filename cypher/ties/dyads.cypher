// What is visibly between each two of $people: their talk, the roles that hold, and each one's
// latest rating of the other. In a row `a` sorts before `b`. Times are in epoch milliseconds.
// Valence and the holding of roles are as in ties/circle.
// Example: {people: ['ana', 'ben', 'mum'], audiences: ['everyone'], now: datetime(),
//           half_life_ms: 604800000}
UNWIND $people AS id
MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
WITH collect(person) AS people
WITH people, datetime($now) AS now
UNWIND people AS source
MATCH (source)-[tie:TALKS_TO|RELATED|RATED]->(target)
WHERE target IN people AND tie.audience IN $audiences
WITH now, tie, source, source.id < target.id AS forward, target,
  tie.last_at.epochMillis AS last_at
WITH now, tie, forward, last_at,
  CASE WHEN forward THEN source ELSE target END AS a,
  CASE WHEN forward THEN target ELSE source END AS b,
  CASE WHEN last_at > now.epochMillis THEN 1.0
    ELSE 0.5 ^ (toFloat(now.epochMillis - last_at) / $half_life_ms) END AS decay,
  CASE type(tie) WHEN 'RATED' THEN [tie.at, tie.seq, tie.value] END AS rating
WITH now, a, b, sum(tie.count) AS messages, sum(tie.warm) AS warm, max(last_at) AS last_at,
  max(tie.warm_at.epochMillis) AS warm_at,
  sum(tie.warmth * decay) / (1.0 + sum(tie.charge * decay)) AS valence,
  collect(tie.sharp_at) AS sharp_at,
  max(CASE WHEN forward THEN rating END)[2] AS a_rates_b,
  max(CASE WHEN NOT forward THEN rating END)[2] AS b_rates_a,
  collect(CASE type(tie) WHEN 'RELATED' THEN tie END) AS stated
RETURN collect({
  a: a.id, b: b.id, messages: messages, warm: warm, last_at: last_at, warm_at: warm_at,
  valence: valence, a_rates_b: a_rates_b, b_rates_a: b_rates_a,
  sharp_at: reduce(times = [], some IN sharp_at | times + [at IN some | at.epochMillis]),
  roles: [role IN stated
    WHERE coalesce(role.since <= now, true) AND coalesce(now < role.until, true)
    AND none(later IN stated WHERE later.bond = role.bond AND later.seq > role.seq
      AND coalesce(later.since <= now, true) AND coalesce(role.since < later.until, true))
    | role {.role, .kind, .bond, person: startNode(role).id}]
}) AS dyads
