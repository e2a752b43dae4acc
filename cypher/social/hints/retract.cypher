// Deletes a hint.
// Example: {id: '9f…'}
// Unfiltered: it only writes.
MATCH (hint:Hint {tenant: $tenant, agent: $agent, id: $id})
DETACH DELETE hint
RETURN count(*) AS retracted
