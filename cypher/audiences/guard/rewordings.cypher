// The withheld memories whose meaning is nearest to one of $vectors, if that is at least $least
// by cosine and nearer than any memory that was heard, as the memory $answered is taken to be.
// Example: {vectors: [[0.6, 0.8]], embedder: '5e…', audiences: ['everyone'], least: 0.6,
//           answered: '9f…'}
MATCH (m:Memory {tenant: $tenant, agent: $agent})
USING INDEX SEEK m:Memory(tenant, agent, id)
WHERE m.id IS NOT NULL AND m.embedder = $embedder
WITH m, m.embedding AS embedding
WHERE size(embedding) = size($vectors[0])
UNWIND range(0, size($vectors) - 1) AS i
WITH i, m, 2 * vector.similarity.cosine(embedding, $vectors[i]) - 1 AS cosine
WHERE cosine >= $least
WITH i, m, cosine, (@visible(m) OR coalesce(m.id = $answered, false)) AS heard
ORDER BY cosine DESC
WITH i, max(CASE WHEN heard THEN cosine END) AS explained,
  collect(CASE WHEN NOT heard AND m.kind <> 'passed' THEN [m.message_id, cosine] END)[..10]
    AS withheld
UNWIND [near IN withheld WHERE near[1] > coalesce(explained, -1)] AS near
RETURN collect(DISTINCT near[0]) AS ids
