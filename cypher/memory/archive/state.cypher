// The step that an unfinished restore has reached, and Neo4j's own id of the Brain node.
// Example: {}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
RETURN brain.restoring AS step, elementId(brain) AS element
