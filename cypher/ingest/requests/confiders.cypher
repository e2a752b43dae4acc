// Who told the confidences that cover a message: the speaker of the first message of each.
// Example: {memory: '9f…'}
MATCH (request:Request {outcome: 'kept'})-[:COVERS]->(:Memory {tenant: $tenant, agent: $agent, id: $memory})
RETURN collect(head(COLLECT {
  MATCH (request)-[:COVERS]->(m:Memory)<-[:SAID]-(speaker)
  RETURN speaker.id ORDER BY m.at, m.seq
})) AS confiders
