// Makes a message the evidence of a note, which then goes when the message changes or goes.
// Example: {id: '9f…', evidence: '3c…'}
MATCH (note:Memory {tenant: $tenant, agent: $agent, id: $id})
MATCH (message:Memory {tenant: $tenant, agent: $agent, id: $evidence})
CREATE (note)-[:EVIDENCE]->(message)
