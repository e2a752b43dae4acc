// For each [u, v] of $pairs, u's stance toward v, from the visible signed ties around them:
//
//   z = 3 - 5 * negIn(v) / (in(v) + 1) - 5 * negOut(u) / (out(u) + 1) + 2 * sign(v->u)
//         + 1.5 * ln((1 + PP) / (1 + PN))
//
// PP and PN count the two-step paths with no and one negative tie. The first step is a tie of u's,
// either way round, and the second leads to v. Two negative ties say nothing reliable.
// A tie is the latest rating or, with none, the regard shown in talk if it reaches $clear.
// `own` is u's tie to v, if there is one.
// Example: {pairs: [['ana', 'tom']], audiences: ['*'], clear: 0.1}
UNWIND $pairs AS pair
MATCH (u:Person {tenant: $tenant, agent: $agent, id: pair[0]})
MATCH (v:Person {tenant: $tenant, agent: $agent, id: pair[1]})
CALL (u, v) {
  CALL (u, v) {
    MATCH (u)-[tie:RATED|TALKS_TO]->(other) WHERE other <> u AND @visible(tie)
    RETURN 'from_u' AS side, other, tie
    UNION ALL
    MATCH (u)<-[tie:RATED|TALKS_TO]-(other) WHERE other <> u AND @visible(tie)
    RETURN 'to_u' AS side, other, tie
    UNION ALL
    MATCH (v)<-[tie:RATED|TALKS_TO]-(other) WHERE NOT other IN [u, v] AND @visible(tie)
    RETURN 'to_v' AS side, other, tie
  }
  WITH side, other, max(CASE WHEN tie:RATED THEN [tie.at, tie.seq, tie.value] END)[2] AS rating,
    round(sum(tie.regard) / (5.0 + sum(tie.count)), 10) AS regard
  WITH side, other, coalesce(rating, CASE WHEN abs(regard) >= $clear THEN regard END) AS stance
  WITH other, max(CASE side WHEN 'from_u' THEN stance END) AS from_u,
    max(CASE side WHEN 'to_u' THEN stance END) AS to_u,
    max(CASE side WHEN 'to_v' THEN stance END) AS to_v
  WITH other, from_u, to_u, to_v, CASE WHEN other <> v THEN nullIf(sign(from_u), 0) END AS out,
    [first IN [from_u, to_u] WHERE first * to_v <> 0 AND (first > 0 OR to_v > 0)
      | sign(first * to_v)] AS paths
  ORDER BY abs(coalesce(from_u, to_u) * to_v) DESC, other.id
  RETURN max(CASE WHEN other = v THEN from_u END) AS own,
    coalesce(max(CASE WHEN other = v THEN sign(to_u) END), 0) AS back,
    count(out) AS out, count(CASE WHEN out < 0 THEN 1 END) AS neg_out,
    count(CASE WHEN to_v > 0 THEN 1 END) AS pos_in, count(CASE WHEN to_v < 0 THEN 1 END) AS neg_in,
    sum(size([path IN paths WHERE path > 0])) AS pp,
    sum(size([path IN paths WHERE path < 0])) AS pn,
    collect(CASE WHEN paths <> [] THEN
      {id: other.id, name: other.name, from_u: from_u, to_u: to_u, to_v: to_v} END) AS between
}
RETURN u.id AS u, v.id AS v, own, back, pos_in, neg_in, pp, pn, between,
  3 - 5.0 * neg_in / (pos_in + neg_in + 1) - 5.0 * neg_out / (out + 1) + 2 * back
    + 1.5 * log((1.0 + pp) / (1 + pn)) AS z
