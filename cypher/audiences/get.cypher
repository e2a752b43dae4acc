// Audiences, by id.
// Example: {ids: ['everyone']}
UNWIND $ids AS id
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
RETURN collect(@audience_row(audience)) AS audiences
