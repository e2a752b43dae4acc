// A person's Dunbar circle: everybody that they are visibly tied to, ranked by closeness.
//
//   closeness = volume   * x / (x + 4), where x = ln(1 + interactions)
//             + recency  * 2^-(time since the last interaction / half-life)
//             + trust    * (1 + trust) / 2
//             + salience * s / (s + 10), where s sums the salient messages' salience
//
// The ego's talk *about* someone counts `mention` times as much as talk with them.
// Ranks 1-5, 6-15, 16-50 and 51-150 are layers 1-4, and the rest 5. A role's floor lifts a person's
// layer and moves nobody's rank. Null $audiences see everything. With $only, just those people and
// the two inner layers are returned, with the ranks that they have among all.
//
// Example: {ego: 'ana', audiences: null, only: null, now: datetime(), floors: {child: 1},
//   weights: {volume: 0.4, recency: 0.15, trust: 0.1, salience: 0.35, mention: 0.25},
//   recency_half_life_ms: 2592000000, half_life_ms: 604800000}
MATCH (ego:Person {tenant: $tenant, agent: $agent, id: $ego})
WITH ego, datetime($now) AS now
MATCH (ego)-[tie:TALKS_TO|TALKS_ABOUT|RELATED|RATED]-(other)
WHERE $audiences IS NULL OR tie.audience IN $audiences
WITH now, other, tie, type(tie) AS type, startNode(tie) = ego AS own,
  toFloat(now.epochMillis - tie.last_at.epochMillis) AS age
WHERE own OR type IN ['TALKS_TO', 'RELATED']
WITH now, other, tie, type, own,
  CASE WHEN age < 0 THEN 0.0 ELSE age END AS age,
  CASE type WHEN 'TALKS_ABOUT' THEN $weights.mention ELSE 1 END AS weight
WITH now, other,
  sum(CASE type WHEN 'TALKS_TO' THEN tie.count END) AS interactions,
  log(1 + sum(weight * tie.count)) AS volume,
  coalesce(max(weight * 0.5 ^ (age / $recency_half_life_ms)), 0) AS recency,
  sum(weight * tie.salience) AS salience,
  sum(tie.warmth * 0.5 ^ (age / $half_life_ms))
    / (1.0 + sum(tie.charge * 0.5 ^ (age / $half_life_ms))) AS valence,
  sum(CASE WHEN own THEN tie.regard END)
    / (5.0 + sum(CASE WHEN own AND type = 'TALKS_TO' THEN tie.count END)) AS regard,
  max(CASE type WHEN 'RATED' THEN [tie.at, tie.seq, tie.value] END)[2] AS rating,
  collect(CASE type WHEN 'RELATED' THEN tie END) AS stated
// A role holds unless a later statement about the same bond, already in force, replaces it.
WITH other, interactions, volume, recency, salience, valence, rating,
  coalesce(rating, regard) AS trust,
  [role IN stated WHERE coalesce(role.since <= now, true) AND coalesce(now < role.until, true)
    AND none(later IN stated WHERE later.bond = role.bond AND later.seq > role.seq
      AND coalesce(later.since <= now, true) AND coalesce(role.since < later.until, true))
    | role {.role, .kind, .inverse, theirs: startNode(role) = other}] AS roles
WHERE volume > 0 OR rating IS NOT NULL OR roles <> []
WITH other, interactions, valence, trust, roles, round(
  $weights.volume * volume / (volume + 4) + $weights.recency * recency
    + $weights.trust * (1 + trust) / 2 + $weights.salience * salience / (salience + 10),
  10) AS closeness
ORDER BY closeness DESC, other.id
WITH collect([other, interactions, valence, trust, roles, closeness]) AS ranked
UNWIND range(1, size(ranked)) AS rank
WITH rank, ranked[rank - 1] AS row,
  1 + size([edge IN [5, 15, 50, 150] WHERE rank > edge]) AS earned
WITH rank, row, row[0] AS other, earned, reduce(layer = earned,
  least IN [role IN row[4] | $floors[CASE WHEN role.theirs THEN role.kind ELSE role.inverse END]]
  | CASE WHEN least < layer THEN least ELSE layer END) AS layer
WHERE $only IS NULL OR layer <= 2 OR other.id IN $only
RETURN collect({
  person: other.id, name: other.name, gender: other.gender, rank: rank, dunbar_layer: layer,
  role_floor_applied: layer < earned, interactions: row[1], valence: row[2], trust_score: row[3],
  roles: row[4], closeness_score: row[5]
}) AS circle
