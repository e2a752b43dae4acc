// Deletes the hints, taglines and reflections $ids, and any error text that might quote a message.
// Example: {ids: ['9f…']}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain.embedder_error = null
WITH brain
CALL () {
  MATCH (batch:Batch {tenant: $tenant, agent: $agent})
  USING INDEX SEEK batch:Batch(tenant, agent, id)
  WHERE batch.id IS NOT NULL
  SET batch.error = null
}
UNWIND $ids AS id
CALL (id) {
  MATCH (n:Hint {tenant: $tenant, agent: $agent, id: id}) RETURN n
  UNION
  MATCH (n:Tagline {tenant: $tenant, agent: $agent, id: id}) RETURN n
  UNION
  MATCH (n:Reflection {tenant: $tenant, agent: $agent, id: id}) RETURN n
}
DETACH DELETE n
