// Moves a message to a wider audience, and with it the links made in one of the ways $hows.
// Example: {id: '9f…', audience: '3c…', scope: '5e… 7a…', hows: ['to', 'name', 'mention']}
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $id})-[narrower:VISIBLE_TO]->()
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: $audience})
DELETE narrower
CREATE (memory)-[:VISIBLE_TO]->(audience)
SET memory.audience = $audience, memory.scope = $scope
WITH memory
MATCH (memory)-[link:ADDRESSED|MENTIONS]->()
WHERE link.how IN $hows
SET link.audience = $audience
