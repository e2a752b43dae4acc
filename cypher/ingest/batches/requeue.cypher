// Of the next $count memories after the id $after, puts back in the LLM's queue the messages that it
// read with instructions older than $version. Returns [how many, the last id looked at].
// Example: {after: '', count: 2000, version: 2}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
CALL () {
  MATCH (m:Memory {tenant: $tenant, agent: $agent})
  USING INDEX SEEK m:Memory(tenant, agent, id)
  WHERE m.id > $after
  WITH m
  ORDER BY m.tenant, m.agent, m.id
  LIMIT $count
  RETURN collect(m) AS page
}
WITH brain, page, [m IN page
  WHERE m.kind = 'message' AND m.forgotten IS NULL AND m.unread_by IS NULL
    AND coalesce(m.llm_version, 1) < $version AND NOT EXISTS { ()-[:HOLDS]->(m) }] AS stale
FOREACH (m IN stale | SET m.unread_by = 'llm')
FOREACH (_ IN stale[..1] | SET brain.llm_due_at = datetime('0001-01-01T00:00Z'))
RETURN [size(stale), page[-1].id] AS queued
