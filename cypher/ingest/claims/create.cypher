// Stores what a message claims, in its own words. `edge` is the id of the role or rating that it
// supports, if its people were found. `roster` is set if a grant of history could change who they are.
// Example: {memory: '9f…', claims: [{id: '3c…', how: 'rules', holder: ['name', 'Mia'],
//   role: 'sister', of: ['speaker', ''], ended: false, value: null, quote: 'My sister Mia is here.',
//   reach: 'message', audience: '7a…', roster: 'home', edge: '5e…', position: 0}]}
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $memory})
UNWIND $claims AS new
MERGE (claim:Claim {tenant: $tenant, agent: $agent, id: new.id})
SET claim += new
MERGE (claim)-[:EVIDENCE]->(memory)
