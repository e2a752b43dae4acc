// Marks this brain as being restored, up to $step.
// Example: {step: '9f…'}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain.restoring = $step
