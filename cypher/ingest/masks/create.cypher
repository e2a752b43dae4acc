// Stores the hash of a value that $owner has had forgotten, and who had heard it from them.
// Example: {id: '9f…:3c…', length: 4, owner: 'ana', audiences: ['5e…']}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (owner:Person {tenant: $tenant, agent: $agent, id: $owner})
SET brain.mask_lengths = [n IN coalesce(brain.mask_lengths, []) WHERE n <> $length] + $length
MERGE (mask:Mask {tenant: $tenant, agent: $agent, id: $id})
MERGE (owner)-[:ASKED]->(mask)
WITH mask
UNWIND $audiences AS id
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
MERGE (mask)-[:WAS_HEARD_BY]->(audience)
