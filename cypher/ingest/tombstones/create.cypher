// Keeps hashes of what was retracted or erased, so that it is not stored again. A person's has
// `until`, the time up to which their messages are refused.
// Example: {ids: ['9f…'], until: null}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain.has_tombstones = true
WITH brain
UNWIND $ids AS id
MERGE (tombstone:Tombstone {tenant: $tenant, agent: $agent, id: id})
SET tombstone.until = datetime($until)
