// Notes that memories have been compared with those before them, so that no tick does it again.
// Example: {ids: ['9f…']}
// Unfiltered: it only writes.
UNWIND $ids AS id
MATCH (m:Memory {tenant: $tenant, agent: $agent, id: id})
WHERE m.forgotten IS NULL
SET m.compared = true
