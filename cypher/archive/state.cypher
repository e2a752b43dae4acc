// The step that an unfinished restore has reached, and whether anything else has written since.
// Example: {}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
RETURN brain.restoring AS step
