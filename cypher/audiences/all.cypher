// The id of every audience of this brain.
// Example: {}
MATCH (audience:Audience {tenant: $tenant, agent: $agent})
USING INDEX SEEK audience:Audience(tenant, agent, id)
WHERE audience.id IS NOT NULL
RETURN collect(audience.id) AS ids
