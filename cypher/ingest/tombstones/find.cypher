// Those of $ids that have a tombstone, as [id, until].
// Example: {ids: ['9f…']}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
UNWIND CASE WHEN brain.has_tombstones THEN $ids ELSE [] END AS id
MATCH (tombstone:Tombstone {tenant: $tenant, agent: $agent, id: id})
RETURN collect([id, tombstone.until]) AS found
