// Gives facts their vectors.
// Example: {embedder: '5e…', vectors: [{id: 'mental_model:10…', values: [0.6, 0.8]}]}
// Unfiltered: it only writes.
UNWIND $vectors AS new
MATCH (fact:Signal {tenant: $tenant, agent: $agent, id: new.id})
SET fact.embedder = $embedder, fact.embedding = null
WITH fact, new
WHERE new.values IS NOT NULL
CALL db.create.setNodeVectorProperty(fact, 'embedding', new.values)
