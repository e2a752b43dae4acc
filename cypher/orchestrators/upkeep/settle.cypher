// Notes when this brain next has work, so that orchestrators/upkeep/pending need not look inside it.
// `due_at` is by the brain's clock, and `llm_due_at` by the wall clock. A brain that is part of
// the way through being indexed again is due at once.
// Unfiltered: it only writes.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
WITH brain, [queue IN ['rules', 'llm'] | CASE WHEN EXISTS {
  MATCH (m:Memory {tenant: $tenant, agent: $agent, unread_by: queue})
  USING INDEX SEEK m:Memory(tenant, agent, unread_by, seq)
  WHERE m.seq IS NOT NULL
} THEN datetime('0001-01-01T00:00Z') END] AS unread,
  CASE WHEN brain.indexed_to IS NOT NULL THEN datetime('0001-01-01T00:00Z') END AS unindexed
SET brain.ticked_at = datetime(),
  brain.due_at = coalesce(unread[0], unindexed, head(COLLECT {
    MATCH (tagline:Tagline {tenant: $tenant, agent: $agent})
    USING INDEX SEEK tagline:Tagline(tenant, agent, due_at)
    WHERE tagline.due_at IS NOT NULL
    RETURN tagline.due_at ORDER BY tagline.tenant, tagline.agent, tagline.due_at LIMIT 1
  })),
  brain.llm_due_at = coalesce(unread[1], head(COLLECT {
    MATCH (batch:Batch {tenant: $tenant, agent: $agent})
    USING INDEX SEEK batch:Batch(tenant, agent, id)
    WHERE batch.id IS NOT NULL
    RETURN min(batch.retry_at)
  }))
