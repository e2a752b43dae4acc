// A person's Dunbar circle: everybody that they are visibly tied to, ranked by closeness.
//
//   closeness = volume   * x / (x + 4), where x = ln(1 + interactions)
//             + recency  * 2^-(time since the last interaction / half-life)
//             + trust    * (1 + trust) / 2
//             + salience * s / (s + 10), where s sums the salient messages' salience
//
// The ego's talk *about* someone counts `mention` times as much as talk with them.
// Ranks 1-5, 6-15, 16-50 and 51-150 are layers 1-4, and the rest 5. A role's floor lifts a person's
// layer and moves nobody's rank. With $only, just those people and the two inner layers are
// returned, with the ranks that they have among all.
//
// Example: {ego: 'ana', audiences: ['*'], only: null, now: datetime(), floors: {child: 1},
//   weights: {volume: 0.4, recency: 0.15, trust: 0.1, salience: 0.35, mention: 0.25},
//   recency_half_life_ms: 2592000000, half_life_ms: 604800000, infer_trust: true}
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $ego})
WITH @kept(given) AS ego
WITH ego, datetime($now) AS now, datetime($now).epochMillis AS now_ms, $weights.mention AS mention
CALL (ego, now_ms, mention) {
  MATCH (ego)-[tie:TALKS_TO]-(other)
  WHERE @visible(tie)
  WITH other, tie, now_ms - tie.last_at.epochMillis AS age, startNode(tie) = ego AS own
  WITH other, tie, own, CASE WHEN age < 0 THEN 0.0 ELSE toFloat(age) END AS age
  RETURN other, tie.count AS count, tie.salience AS salience,
    0.5 ^ (age / $recency_half_life_ms) AS recency, tie AS talk,
    0.5 ^ (age / $half_life_ms) AS decay, CASE WHEN own THEN tie END AS own, null AS said
  UNION ALL
  MATCH (ego)-[tie:TALKS_ABOUT]->(other)
  WHERE @visible(tie)
  WITH other, tie, now_ms - tie.last_at.epochMillis AS age
  RETURN other, mention * tie.count AS count, mention * tie.salience AS salience,
    mention * CASE WHEN age < 0 THEN 1 ELSE 0.5 ^ (age / $recency_half_life_ms) END AS recency,
    null AS talk, null AS decay, null AS own, null AS said
  UNION ALL
  MATCH (ego)-[said:RELATED|RATED]-(other)
  WHERE @visible(said)
    AND (said:RELATED OR startNode(said) = ego)
  RETURN other, 0 AS count, 0 AS salience, 0 AS recency,
    null AS talk, null AS decay, null AS own, said
}
WITH ego, now, other, sum(talk.count) AS interactions, log(1 + sum(count)) AS volume,
  max(recency) AS recency, sum(salience) AS salience,
  sum(talk.warmth * decay) / (1.0 + sum(talk.charge * decay)) AS valence,
  sum(own.regard) / (5.0 + sum(own.count)) AS regard,
  max(CASE WHEN said:RATED THEN [said.at, said.seq, said.value] END)[2] AS rating,
  collect(CASE WHEN said:RELATED THEN said END) AS stated
WHERE other <> ego
WITH other, interactions, volume, recency, salience, valence, rating,
  coalesce(rating, CASE WHEN $infer_trust THEN regard ELSE 0.0 END) AS trust,
  [role IN stated WHERE @holds_among(role, stated, now)
    | role {
      .role, .kind, .inverse, theirs: startNode(role) = other, holder: startNode(role).name,
      their_words: [echo IN stated WHERE echo.kind = role.inverse AND startNode(echo) = other
        | [echo.seq, echo.role]]
    }] AS roles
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
  person: other.id, name: other.name, rank: rank, dunbar_layer: layer,
  gender: CASE WHEN row[4] <> [] THEN @gender_of(other) END,
  role_floor_applied: layer < earned, interactions: row[1], valence: row[2], trust_score: row[3],
  roles: row[4], closeness_score: row[5]
}) AS circle
