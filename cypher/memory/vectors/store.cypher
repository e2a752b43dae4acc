// Gives memories their vectors, unless their text has changed since it was embedded.
// Example: {embedder: '5e…', vectors: [{id: '9f…', text: 'Hi', values: [0.6, 0.8]}]}
// Unfiltered: it only writes.
UNWIND $vectors AS new
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: new.id})
WHERE @shown(memory) = new.text
SET memory.embedder = $embedder, memory.embedding = null
WITH memory, new
WHERE new.values IS NOT NULL
CALL db.create.setNodeVectorProperty(memory, 'embedding', new.values)
