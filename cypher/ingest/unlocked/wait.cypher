// Takes the brain's lock for this statement alone, and changes nothing. A reader without it could
// see part of a commit, such as its new stamp without its new nodes. See graph/brains/lock.
// Example: {}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain.locked = true
WITH brain
SET brain.locked = null
