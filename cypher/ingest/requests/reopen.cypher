// Deletes the requests to pass something on that a message's speaker made in it, and whose copies are
// gone, so that its edited text is decided afresh.
// Example: {memory: '9f…'}
MATCH ()-[:ASKED]->(request:Request {kind: 'pass_on'})-[:EVIDENCE]->
  (:Memory {tenant: $tenant, agent: $agent, id: $memory})
DETACH DELETE request
