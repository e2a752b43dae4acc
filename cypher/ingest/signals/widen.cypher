// Moves to a wider audience the attitudes that rest on nothing but a message's own words.
// Example: {memory: '9f…', audience: '3c…', scope: '5e… 7a…'}
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $memory})
MATCH (signal:Signal)-[:EVIDENCE]->(memory)
WHERE signal.service = 'mental_model' AND signal.by IS NULL
SET signal.audience = $audience, signal.scope = $scope
