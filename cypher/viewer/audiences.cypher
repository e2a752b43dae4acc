// Every audience of this brain: what its operator may see.
// Example: {}
MATCH (audience:Audience {tenant: $tenant, agent: $agent})
WHERE audience.id IS NOT NULL
RETURN collect(audience.id) AS audiences
