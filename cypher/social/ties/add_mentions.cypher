// Adds to the tallies of who talks about whom, per audience. A negative `count` takes a message out
// again, and a tally left with none is deleted.
// Example: {changes: [{id: '9f…', dyad: '3c…', a: 'ana', b: 'ben', audience: 'everyone', count: 1,
//                      salience: 0.0, last_at: datetime()}]}
// Unfiltered: it only writes.
UNWIND $changes AS given
WITH given {.*, last_at: datetime(given.last_at)} AS change
CALL (change) {
  WITH change
  WHERE NOT EXISTS {
    MATCH ()-[old:TALKS_ABOUT {tenant: $tenant, agent: $agent, id: change.id}]->()
    USING INDEX SEEK old:TALKS_ABOUT(tenant, agent, id)
  }
  MATCH (a:Person {tenant: $tenant, agent: $agent, id: change.a})
  MATCH (b:Person {tenant: $tenant, agent: $agent, id: change.b})
  CREATE (a)-[:TALKS_ABOUT {
    tenant: $tenant, agent: $agent, id: change.id, audience: change.audience, count: 0,
    last_at: change.last_at, salience: 0.0
  }]->(b)
  MERGE (dyad:Dyad {tenant: $tenant, agent: $agent, id: change.dyad})
  MERGE (dyad)-[:BETWEEN]->(a)
  MERGE (dyad)-[:BETWEEN]->(b)
}
MATCH ()-[tie:TALKS_ABOUT {tenant: $tenant, agent: $agent, id: change.id}]->()
USING INDEX SEEK tie:TALKS_ABOUT(tenant, agent, id)
SET tie.count = tie.count + change.count, tie.salience = tie.salience + change.salience,
  tie.last_at = CASE WHEN change.last_at > tie.last_at THEN change.last_at ELSE tie.last_at END
WITH tie
WHERE tie.count = 0
DELETE tie
