// Notes when this brain next has work, so that orchestrators/upkeep/pending need not look inside it.
// `due_at` is by the brain's clock, and `llm_due_at` by the wall clock. A brain that is part of
// the way through being indexed again is due at once. Otherwise it is due when a tagline ages, when
// its last conversation ends after $pause seconds, or for hygiene after $sweep seconds.
// Example: {now: datetime(), pause: 7200, sweep: null}
// Unfiltered: it only writes.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
WITH brain, [queue IN ['rules', 'llm'] | CASE WHEN EXISTS {
  MATCH (m:Memory {tenant: $tenant, agent: $agent, unread_by: queue})
  USING INDEX SEEK m:Memory(tenant, agent, unread_by, seq)
  WHERE m.seq IS NOT NULL
} THEN datetime('0001-01-01T00:00Z') END] AS unread,
  CASE WHEN brain.indexed_to IS NOT NULL THEN datetime('0001-01-01T00:00Z') END AS unindexed
WITH brain, unread, unindexed, datetime($now) AS now
WITH brain, unread, unindexed, COLLECT {
  MATCH (tagline:Tagline {tenant: $tenant, agent: $agent})
  USING INDEX SEEK tagline:Tagline(tenant, agent, due_at)
  WHERE tagline.due_at IS NOT NULL
  RETURN tagline.due_at ORDER BY tagline.tenant, tagline.agent, tagline.due_at LIMIT 1
} + COLLECT {
  MATCH (turn:Signal {tenant: $tenant, agent: $agent, waiting: 'strategy'})
  USING INDEX SEEK turn:Signal(tenant, agent, waiting, id)
  WHERE turn.id IS NOT NULL
  WITH turn ORDER BY turn.tenant DESC, turn.agent DESC, turn.waiting DESC, turn.id DESC LIMIT 1
  WITH turn.at + duration({seconds: $pause + 1}) AS ends
  WHERE ends > now
  RETURN ends
} + [seconds IN [$sweep] WHERE seconds IS NOT NULL | now + duration({seconds: seconds})] AS times
SET brain.ticked_at = datetime(),
  brain.due_at = coalesce(unread[0], unindexed,
    reduce(first = times[0], time IN times | CASE WHEN time < first THEN time ELSE first END)),
  brain.llm_due_at = coalesce(unread[1], head(COLLECT {
    MATCH (batch:Batch {tenant: $tenant, agent: $agent})
    USING INDEX SEEK batch:Batch(tenant, agent, id)
    WHERE batch.id IS NOT NULL
    RETURN min(batch.retry_at)
  }))
