// The copies that were passed on from a message.
// Example: {memory: '9f…'}
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $memory})
MATCH (memory)<-[:COVERS]-(request:Request)-[:RELEASED]->(copy)-[:VISIBLE_TO]->(audience)
RETURN request.id AS request, @shown(copy) AS text, @audience_row(audience) AS audience
