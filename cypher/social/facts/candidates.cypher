// The visible beliefs, desires and intentions that might bear on a text, oldest first, and the `z`
// of those that are like $vector. Up to $count of each of these are taken:
//
//   the freshest, from $since on
//   those that stand until contradicted, if they concern one of $people or are constraints, or with
//     $promises are promises
//   those with most of $terms, which the Lucene queries $searches find
//   those nearest in meaning
//
// Lucene's own scores depend on hidden text, so they are not used: `<minds>` must be the same
// whatever those present have not heard.
// Example: {audiences: ['everyone'], since: datetime(), count: 40, people: ['ana'], promises: false,
//   searches: ['+scope:(5e…)^0 +terms:("parti")'], terms: ['parti'], vector: null, embedder: null}
WITH COLLECT {
  @each_audience(audience)
  CALL (audience) {
    MATCH (s:Signal {tenant: $tenant, agent: $agent, audience: audience})
    USING INDEX SEEK s:Signal(tenant, agent, audience, fresh_at, id)
    WHERE s.fresh_at >= datetime($since) AND s.id IS NOT NULL
    RETURN s
    ORDER BY s.tenant DESC, s.agent DESC, s.audience DESC, s.fresh_at DESC, s.id DESC
    LIMIT $count
  }
  RETURN s
  ORDER BY s.fresh_at DESC, s.id DESC
  LIMIT $count
} AS freshest, COLLECT {
  @each_audience(audience)
  MATCH (s:Signal {tenant: $tenant, agent: $agent, audience: audience, standing: true})
  USING INDEX SEEK s:Signal(tenant, agent, audience, standing, id)
  WHERE s.id IS NOT NULL
  WITH s
  ORDER BY s.id DESC
  LIMIT 50 * $count
  WITH s, EXISTS { (s)-[:ABOUT]->(person:Person) WHERE person.id IN $people } AS is_theirs
  WHERE is_theirs OR s.constraint OR $promises AND s.status IS NOT NULL
  RETURN s
  ORDER BY is_theirs DESC, s.constraint IS NULL, s.status IS NULL = $promises, s.id DESC
  LIMIT $count
} + COLLECT {
  UNWIND $searches AS search
  CALL db.index.fulltext.queryNodes('graphbrain_fact_terms', search) YIELD node AS s
  WHERE s.tenant = $tenant AND s.agent = $agent AND @visible(s)
  WITH DISTINCT s, split(s.terms, ' ') AS own
  RETURN s
  ORDER BY size([term IN $terms WHERE term IN own]) DESC, s.id DESC
  LIMIT $count
} AS older, COLLECT {
  @each_audience(audience)
  WITH audience
  WHERE $vector IS NOT NULL
  MATCH (s:Signal {tenant: $tenant, agent: $agent, audience: audience})
  USING INDEX SEEK s:Signal(tenant, agent, audience, fresh_at, id)
  WHERE s.fresh_at IS NOT NULL AND s.id IS NOT NULL
  @most_alike(s, $count)
  RETURN [s, z]
} AS alike
WITH freshest, alike,
  older + [hit IN alike | hit[0]] + [s IN freshest WHERE s.due IS NOT NULL] AS older
WITH freshest + older AS found, alike, @later_words(older) AS later
RETURN {
  alike: [hit IN alike | [hit[0].id, hit[1]]],
  statements: COLLECT {
    UNWIND found + later AS s
    WITH DISTINCT s
    WHERE NOT @is_replaced(s)
    RETURN @fact_row(s)
    ORDER BY s.id
  }
} AS found
