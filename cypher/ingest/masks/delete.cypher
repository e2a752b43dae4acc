// Lets a value be stored again.
// Example: {id: '9f…:3c…'}
MATCH (mask:Mask {tenant: $tenant, agent: $agent, id: $id})
DETACH DELETE mask
