// As memory/alike/exact, from the $candidates nearest vectors of the whole database. `found` is how
// many of those are visible, up to $depth. The mean and the spread of likeness come from the first
// $sample visible memories by id, which is a hash, so that they are a random sample.
// Example: {audiences: ['everyone'], vector: [0.6, 0.8], embedder: '5e…', depth: 100,
//   candidates: 400, sample: 300, since: datetime(), as_of: datetime(), speaker: null}
WITH datetime($since) AS since, datetime($as_of) AS as_of, head(COLLECT {
  MATCH (given:Person {tenant: $tenant, agent: $agent, id: $speaker})
  RETURN @kept(given)
}) AS speaker
CALL () {
  MATCH (other:Memory {tenant: $tenant, agent: $agent})
  USING INDEX SEEK other:Memory(tenant, agent, id)
  WHERE other.id IS NOT NULL AND @visible(other) AND other.embedder = $embedder
  WITH other
  LIMIT $sample
  WITH vector.similarity.cosine(other.embedding, $vector) AS likeness
  RETURN avg(likeness) AS mean, stDev(likeness) AS spread
}
WITH mean, spread, COLLECT {
  CALL db.index.vector.queryNodes('graphbrain_memory_vector', $candidates, $vector) YIELD node AS m
  WHERE m.tenant = $tenant AND m.agent = $agent AND @visible(m) AND m.embedder = $embedder
    AND @fits(m, since, as_of, speaker)
  // The index's own score is of rounded vectors.
  WITH m, vector.similarity.cosine(m.embedding, $vector) AS likeness
  ORDER BY likeness DESC, m.id
  LIMIT $depth
  RETURN [m.id, likeness]
} AS best
WITH best, mean, spread, size(best) AS found
RETURN found, [hit IN best | [hit[0], @z_score(hit[1], found, mean, spread)]] AS alike
