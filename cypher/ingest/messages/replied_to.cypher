// Counts replies, which make a memory worth keeping longer. An id may be given several times.
// Example: {ids: ['9f…']}
UNWIND $ids AS id
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
SET memory.uses = memory.uses + 1
