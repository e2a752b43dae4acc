// How many memories lack a vector from $embedder, and the embedder's last error.
// Example: {embedder: '5e…'}
// Unfiltered: it gives the operator a count.
OPTIONAL MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
RETURN brain.embedder_error AS embedder_error, COUNT {
  UNWIND [other IN [coalesce(brain.embedder, '')] WHERE other <> $embedder] AS other
  MATCH (m:Memory {tenant: $tenant, agent: $agent})
  USING INDEX SEEK m:Memory(tenant, agent, id)
  WHERE m.id IS NOT NULL AND m.forgotten IS NULL AND coalesce(m.embedder, '') <> $embedder
  RETURN m
} AS unembedded
