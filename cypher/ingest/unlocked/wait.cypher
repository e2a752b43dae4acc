// Takes the brain's lock for this statement alone. A reader without it could see part of a commit,
// such as its new stamp without its new nodes.
// Example: {}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
@take_lock(brain)
