// Stores what messages claim, in their own words. `edge` is the id of the role or rating that a claim
// supports, if its people were found. `roster` is set if a grant of history could change who they are.
// Example: {claims: [{memory: '9f…', properties: {id: '3c…', how: 'rules', holder: ['name', 'Mia'],
//   role: 'sister', of: ['speaker', ''], ended: false, value: null, quote: 'My sister Mia is here.',
//   reach: 'message', audience: '7a…', roster: 'home', edge: '5e…', position: 0}}]}
UNWIND $claims AS new
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: new.memory})
MERGE (claim:Claim {tenant: $tenant, agent: $agent, id: new.properties.id})
SET claim += new.properties
MERGE (claim)-[:EVIDENCE]->(memory)
