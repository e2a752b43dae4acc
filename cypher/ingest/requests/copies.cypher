// The copies that were passed on from a message or at its asking.
// Example: {memory: '9f…'}
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $memory})
MATCH (memory)<-[:COVERS|EVIDENCE]-(request:Request)-[:RELEASED]->(copy)-[:VISIBLE_TO]->(audience)
WITH DISTINCT memory, request, copy, audience
RETURN request.id AS request, @shown(copy) AS text, @audience_row(audience) AS audience,
  EXISTS { (request)-[:COVERS]->(memory) } AS is_source,
  EXISTS { ()-[:ASKED]->(request)-[:EVIDENCE]->(memory) } AS is_asked_here
