// Deletes the nodes $ids that memory/erasure/prose found, such as hints and taglines, and blanks
// every stored error, since one might quote a message.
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
  @union(erased_by_text)
  MATCH (n:<Label> {tenant: $tenant, agent: $agent, id: id}) RETURN n
  @end
}
DETACH DELETE n
