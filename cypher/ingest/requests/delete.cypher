// Deletes a request that came to nothing, or is to be decided afresh.
// Example: {id: '9f…'}
MATCH (request:Request {tenant: $tenant, agent: $agent, id: $id})
DETACH DELETE request
