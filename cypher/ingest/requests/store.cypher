// Stores a request with its speaker, the message that asks, and the memories that it covers. It has
// that message's audience.
// Example: {id: '9f…', message: '3c…', speaker: 'ana', covers: ['3c…'], at: datetime(), after: null,
//   properties: {room: 'home', kind: 'confide', seq: 7, to: [], outcome: 'kept'}}
MATCH (message:Memory {tenant: $tenant, agent: $agent, id: $message})
MERGE (request:Request {tenant: $tenant, agent: $agent, id: $id})
SET request += $properties,
  request += {audience: message.audience, at: datetime($at), after: datetime($after)}
MERGE (request)-[:EVIDENCE]->(message)
WITH request
CALL (request) {
  MATCH (speaker:Person {tenant: $tenant, agent: $agent, id: $speaker})
  WHERE NOT EXISTS { ()-[:ASKED]->(request) }
  CREATE (speaker)-[:ASKED]->(request)
}
UNWIND $covers AS id
MATCH (covered:Memory {tenant: $tenant, agent: $agent, id: id})
MERGE (request)-[:COVERS]->(covered)
