// Notes that the brain's messages so far are being reflected on.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
REMOVE brain.unreflected_since
