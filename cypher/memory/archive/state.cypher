// The step that an unfinished restore has reached.
// Example: {}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
RETURN brain.restoring AS step
