// Moves to a wider audience the attitudes that rest on nothing but a message's own words.
// A promise to "you" loses whom it is owed to if only the talk around it showed who that is, which
// is so unless the message is linked to them in one of the ways $hows.
// Example: {memory: '9f…', audience: '3c…', scope: '5e… 7a…', hows: ['to', 'name', 'mention']}
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $memory})
MATCH (signal:Signal)-[:EVIDENCE]->(memory)
WHERE signal.service = 'mental_model' AND signal.by IS NULL
SET signal.audience = $audience, signal.scope = $scope
WITH memory, signal
MATCH (signal)-[owed:ABOUT {how: 'owed'}]->(person)<-[:ADDRESSED]-(memory)
WHERE NOT EXISTS { (memory)-[link:ADDRESSED|MENTIONS]->(person) WHERE link.how IN $hows }
DELETE owed
