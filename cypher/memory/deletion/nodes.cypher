// Deletes nodes of this brain, with their edges.
// Example: {elements: ['4:9f…:7']}
UNWIND $elements AS element
MATCH (n) WHERE elementId(n) = element AND n.tenant = $tenant AND n.agent = $agent
DETACH DELETE n
