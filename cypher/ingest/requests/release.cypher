// Joins a request to its copy of the words that are passed on. From $tell_from, prompts offer it.
// Example: {id: '9f…', copy: '3c…', tell_from: datetime()}
MATCH (request:Request {tenant: $tenant, agent: $agent, id: $id})
MATCH (copy:Memory {tenant: $tenant, agent: $agent, id: $copy})
SET request.tell_from = datetime($tell_from)
CREATE (request)-[:RELEASED]->(copy)
