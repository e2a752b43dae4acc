// How many messages wait in $queues or in batches, the taglines due, and the latest failures.
// Example: {queues: ['rules', 'llm'], now: datetime()}
// Unfiltered: it gives the operator counts and errors.
OPTIONAL MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
WITH brain, COLLECT {
  MATCH (batch:Batch {tenant: $tenant, agent: $agent})
  USING INDEX SEEK batch:Batch(tenant, agent, id)
  WHERE batch.id IS NOT NULL
  WITH batch
  ORDER BY batch.failed_at DESC
  RETURN batch {
    .attempts, .error, room: coalesce(batch.room, ''), at: batch.failed_at,
    messages: COUNT { (batch)-[:HOLDS]->() }
  }
} AS batches
RETURN reduce(total = 0, batch IN batches | total + batch.messages) + COUNT {
    UNWIND $queues AS queue
    MATCH (m:Memory {tenant: $tenant, agent: $agent, unread_by: queue})
    USING INDEX SEEK m:Memory(tenant, agent, unread_by, seq)
    WHERE m.seq IS NOT NULL
    RETURN m
  } AS backlog,
  COUNT {
    MATCH (tagline:Tagline {tenant: $tenant, agent: $agent})
    USING INDEX SEEK tagline:Tagline(tenant, agent, due_at)
    WHERE tagline.due_at <= datetime($now)
  } AS taglines_due,
  [batch IN batches WHERE batch.error IS NOT NULL][..20] AS errors,
  coalesce(brain.llm_calls, 0) AS llm_calls, coalesce(brain.llm_input_tokens, 0) AS llm_input_tokens,
  coalesce(brain.llm_output_tokens, 0) AS llm_output_tokens
