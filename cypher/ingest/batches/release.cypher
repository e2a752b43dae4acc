// Deletes a batch, if it is still under this lease, and says whether it was.
// Example: {id: '9f…', lease: '7a…'}
MATCH (batch:Batch {tenant: $tenant, agent: $agent, id: $id})
WHERE batch.lease = $lease
DETACH DELETE batch
RETURN count(*) > 0 AS held
