// Deletes strategies with their guidelines.
// Example: {ids: ['9f…']}
UNWIND $ids AS id
MATCH (strategy:Strategy {tenant: $tenant, agent: $agent, id: id})
DETACH DELETE strategy
WITH id
MATCH (guideline:Guideline {tenant: $tenant, agent: $agent})
USING INDEX SEEK guideline:Guideline(tenant, agent, id)
WHERE guideline.id STARTS WITH id
DETACH DELETE guideline
