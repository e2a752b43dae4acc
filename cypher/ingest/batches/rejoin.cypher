// Dissolves up to $count batches whose error begins with $error and that no worker holds, and puts
// their messages back in the LLM's queue, provided that there are at least $least.
// Example: {error: 'APITimeoutError: Request timed out.', least: 1, count: 500}
MATCH (batch:Batch {tenant: $tenant, agent: $agent})
USING INDEX SEEK batch:Batch(tenant, agent, id)
WHERE batch.id IS NOT NULL AND batch.error STARTS WITH $error AND batch.lease IS NULL
WITH batch
ORDER BY batch.seq
LIMIT $count
WITH collect(batch) AS batches
WHERE size(batches) >= $least
UNWIND batches AS batch
FOREACH (m IN [(batch)-[:HOLDS]->(held) | held] | SET m.unread_by = coalesce(m.unread_by, 'llm'))
DETACH DELETE batch
