// A request, and the messages that it covers and no other confidence does.
// Example: {id: '9f…'}
MATCH (request:Request {tenant: $tenant, agent: $agent, id: $id})
RETURN request.room AS room, request.kind AS kind, request.outcome AS outcome,
  request.notice AS notice, request.to AS to, request.after AS after, COLLECT {
  MATCH (request)-[:COVERS]->(covered:Memory)
  WHERE NOT EXISTS { (other:Request {outcome: 'kept'})-[:COVERS]->(covered) WHERE other <> request }
  RETURN covered.message_id ORDER BY covered.at, covered.seq
} AS messages
