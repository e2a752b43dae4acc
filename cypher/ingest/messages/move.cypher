// Files a message as if it had been said to the audience $heard_in and shared with $audience. Its
// requests move with it. The caller has removed what was derived from it, and reads it again.
// Example: {id: '9f…', heard_in: '3c…', audience: '3c…', scope: '5e… 7a…', epoch: null}
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $id})-[old:VISIBLE_TO]->()
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: $audience})
DELETE old
CREATE (memory)-[:VISIBLE_TO]->(audience)
SET memory += {heard_in: $heard_in, audience: $audience, scope: $scope, epoch: $epoch}
FOREACH (request IN [(request:Request)-[:EVIDENCE]->(memory) | request] |
  SET request.audience = $audience)
WITH [memory] AS memories
@leave_situations(memories)
