// The step that an unfinished restore has reached, Neo4j's own id of the Brain node, and its last
// sequence number.
// Example: {}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
RETURN brain.restoring AS step, elementId(brain) AS element, brain.seq AS seq
