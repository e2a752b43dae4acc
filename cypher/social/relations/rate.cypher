// Records $a's stance toward $b.
// Example: {id: '9f…', a: 'ana', b: 'ben', value: 0.8, audience: 'everyone', at: datetime(),
//           seq: 7, how: 'host', dyad: '3c…'}
CALL () {
  MATCH (a:Person {tenant: $tenant, agent: $agent, id: $a})
  MATCH (b:Person {tenant: $tenant, agent: $agent, id: $b})
  WHERE NOT EXISTS {
    MATCH ()-[old:RATED {tenant: $tenant, agent: $agent, id: $id}]->()
    USING INDEX SEEK old:RATED(tenant, agent, id)
  }
  CREATE (a)-[:RATED {tenant: $tenant, agent: $agent, id: $id}]->(b)
  MERGE (dyad:Dyad {tenant: $tenant, agent: $agent, id: $dyad})
  MERGE (dyad)-[:BETWEEN]->(a)
  MERGE (dyad)-[:BETWEEN]->(b)
}
MATCH ()-[rating:RATED {tenant: $tenant, agent: $agent, id: $id}]->()
USING INDEX SEEK rating:RATED(tenant, agent, id)
WHERE coalesce([rating.at, rating.seq] <= [datetime($at), $seq], true)
SET rating.value = $value, rating.audience = $audience, rating.at = datetime($at),
  rating.seq = $seq, rating.how = $how
