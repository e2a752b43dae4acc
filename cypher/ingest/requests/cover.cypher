// Adds a reply to a confidence.
// Example: {id: '9f…', memory: '3c…'}
MATCH (request:Request {tenant: $tenant, agent: $agent, id: $id})
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $memory})
MERGE (request)-[:COVERS]->(memory)
