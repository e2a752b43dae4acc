// Records $a's stance toward $b.
// Example: {id: '9f…', a: 'ana', b: 'ben', value: 0.8, audience: 'everyone', at: datetime(),
//           seq: 7, dyad: '3c…'}
MATCH (a:Person {tenant: $tenant, agent: $agent, id: $a})
MATCH (b:Person {tenant: $tenant, agent: $agent, id: $b})
MERGE (a)-[rating:RATED {tenant: $tenant, agent: $agent, id: $id}]->(b)
SET rating.value = $value, rating.audience = $audience, rating.at = datetime($at), rating.seq = $seq
MERGE (dyad:Dyad {tenant: $tenant, agent: $agent, id: $dyad})
MERGE (dyad)-[:BETWEEN]->(a)
MERGE (dyad)-[:BETWEEN]->(b)
