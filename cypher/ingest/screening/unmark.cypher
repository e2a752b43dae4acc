// Clears the marks of a member list's audiences.
// Example: {roster: 'home'}
MATCH (audience:Audience)-[:OF]->(:Room {tenant: $tenant, agent: $agent, id: $roster})
WHERE audience.unscreened
REMOVE audience.unscreened
