// Those of $ids that have a tombstone, as [id, until].
// Example: {ids: ['9f…']}
UNWIND $ids AS id
MATCH (tombstone:Tombstone {tenant: $tenant, agent: $agent, id: id})
RETURN collect([id, tombstone.until]) AS found
