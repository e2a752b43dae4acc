// Notes that the brain has work for `tick`.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain.due_at = datetime('0001-01-01T00:00Z')
