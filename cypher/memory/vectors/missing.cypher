// The next $count memories after the id $after that lack a vector from $embedder. `Brain.embedder`
// is set only while every memory has one from it, which saves looking.
// Example: {embedder: '5e…', after: '', count: 64}
// Unfiltered: every memory is embedded, each by itself.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
WHERE coalesce(brain.embedder, '') <> $embedder
CALL () {
  MATCH (m:Memory {tenant: $tenant, agent: $agent})
  USING INDEX SEEK m:Memory(tenant, agent, id)
  WHERE m.id > $after AND m.forgotten IS NULL AND coalesce(m.embedder, '') <> $embedder
  RETURN m
  ORDER BY m.tenant, m.agent, m.id
  LIMIT $count
}
RETURN m.id AS id, @shown(m) AS text
