// The $depth visible memories nearest to $vector, as [id, z] (see fragments/most_alike), found by
// comparing every one. If more than $most are visible it compares none, and `is_done` is false.
// Example: {audiences: ['everyone'], vector: [0.6, 0.8], embedder: '5e…', depth: 100, most: 2000,
//   since: datetime(), as_of: datetime(), speaker: null}
// Unfiltered (m): found by way of the visible audiences.
WITH datetime($since) AS since, datetime($as_of) AS as_of, head(COLLECT {
  MATCH (given:Person {tenant: $tenant, agent: $agent, id: $speaker})
  RETURN @kept(given)
}) AS speaker, COLLECT {
  @each_audience(id)
  MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
  RETURN audience
} AS audiences
WITH since, as_of, speaker, audiences,
  reduce(total = 0, one IN audiences | total + COUNT { ()-[:VISIBLE_TO]->(one) }) AS visible
RETURN visible, visible <= $most AS is_done, COLLECT {
  UNWIND CASE WHEN visible <= $most THEN audiences END AS audience
  MATCH (m)-[:VISIBLE_TO]->(audience)
  WHERE @fits(m, since, as_of, speaker)
  @most_alike(m, $depth)
  RETURN [m.id, z]
} AS alike
