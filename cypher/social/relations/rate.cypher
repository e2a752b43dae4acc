// Records, for each of $ratings, the stance of `a` toward `b`. No id may be given twice.
// Example: {ratings: [{id: '9f…', a: 'ana', b: 'ben', value: 0.8, audience: 'everyone',
//                      at: datetime(), seq: 7, how: 'host', dyad: '3c…'}]}
UNWIND $ratings AS new
CALL (new) {
  MATCH (a:Person {tenant: $tenant, agent: $agent, id: new.a})
  MATCH (b:Person {tenant: $tenant, agent: $agent, id: new.b})
  WHERE NOT EXISTS {
    MATCH ()-[old:RATED {tenant: $tenant, agent: $agent, id: new.id}]->()
    USING INDEX SEEK old:RATED(tenant, agent, id)
  }
  CREATE (a)-[:RATED {tenant: $tenant, agent: $agent, id: new.id}]->(b)
  MERGE (dyad:Dyad {tenant: $tenant, agent: $agent, id: new.dyad})
  MERGE (dyad)-[:BETWEEN]->(a)
  MERGE (dyad)-[:BETWEEN]->(b)
}
MATCH ()-[rating:RATED {tenant: $tenant, agent: $agent, id: new.id}]->()
USING INDEX SEEK rating:RATED(tenant, agent, id)
WHERE coalesce([rating.at, rating.seq] <= [datetime(new.at), new.seq], true)
SET rating.value = new.value, rating.audience = new.audience, rating.at = datetime(new.at),
  rating.seq = new.seq, rating.how = new.how
