// The $count rooms in which a request was made last.
// Example: {count: 50}
// Unfiltered: the operator sees every request.
MATCH (request:Request {tenant: $tenant, agent: $agent})
USING INDEX SEEK request:Request(tenant, agent, id)
WHERE request.id IS NOT NULL
RETURN request.room AS room, max(request.seq) AS seq
ORDER BY seq DESC
LIMIT $count
