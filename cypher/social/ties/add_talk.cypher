// Adds to the tallies of who talks to whom, per audience. A negative `count` takes a message out
// again, and a tally left with none is deleted. `warmth` and `charge` are sums that halve every
// $half_life_ms, as they stood at `last_at`.
// Example: {half_life_ms: 604800000, sharp_kept: 10, changes: [{
//   id: '9f…', dyad: '3c…', a: 'ana', b: 'ben', audience: 'everyone', count: 1, salience: 0.0,
//   last_at: datetime(), regard: 0.6, warmth: 0.6, charge: 0.6, warm: 1, warm_at: datetime(),
//   amends_at: null, sharp_at: []}]}
// Unfiltered: it only writes.
UNWIND $changes AS given
WITH given {
  .*, last_at: datetime(given.last_at), warm_at: datetime(given.warm_at),
  amends_at: datetime(given.amends_at),
  sharp_at: [at IN given.sharp_at | datetime(at)]
} AS change
CALL (change) {
  WITH change
  WHERE NOT EXISTS {
    MATCH ()-[old:TALKS_TO {tenant: $tenant, agent: $agent, id: change.id}]->()
    USING INDEX SEEK old:TALKS_TO(tenant, agent, id)
  }
  MATCH (a:Person {tenant: $tenant, agent: $agent, id: change.a})
  MATCH (b:Person {tenant: $tenant, agent: $agent, id: change.b})
  CREATE (a)-[:TALKS_TO {
    tenant: $tenant, agent: $agent, id: change.id, audience: change.audience, count: 0,
    last_at: change.last_at, salience: 0.0, regard: 0.0, warmth: 0.0, charge: 0.0, warm: 0
  }]->(b)
  MERGE (dyad:Dyad {tenant: $tenant, agent: $agent, id: change.dyad})
  MERGE (dyad)-[:BETWEEN]->(a)
  MERGE (dyad)-[:BETWEEN]->(b)
}
MATCH ()-[tie:TALKS_TO {tenant: $tenant, agent: $agent, id: change.id}]->()
USING INDEX SEEK tie:TALKS_TO(tenant, agent, id)
WITH change, tie,
  CASE WHEN change.last_at > tie.last_at THEN change.last_at ELSE tie.last_at END AS at
WITH change, tie, at,
  0.5 ^ (toFloat(at.epochMillis - tie.last_at.epochMillis) / $half_life_ms) AS old,
  0.5 ^ (toFloat(at.epochMillis - change.last_at.epochMillis) / $half_life_ms) AS new
SET tie.count = tie.count + change.count, tie.last_at = at,
  tie.salience = tie.salience + change.salience, tie.regard = tie.regard + change.regard,
  tie.warmth = tie.warmth * old + change.warmth * new,
  tie.charge = tie.charge * old + change.charge * new,
  tie.warm = tie.warm + change.warm,
  tie.warm_at = CASE WHEN tie.warm_at IS NULL OR change.warm_at > tie.warm_at
    THEN change.warm_at ELSE tie.warm_at END,
  tie.amends_at = CASE WHEN tie.amends_at IS NULL OR change.amends_at > tie.amends_at
    THEN change.amends_at ELSE tie.amends_at END
WITH change, tie
CALL (change, tie) {
  WITH coalesce(tie.sharp_at, []) AS kept
  WHERE change.sharp_at <> []
  WITH kept, head([i IN range(0, size(kept) - 1) WHERE kept[i] = change.sharp_at[0]]) AS i
  SET tie.sharp_at = COLLECT {
    UNWIND CASE WHEN change.count > 0 THEN kept + change.sharp_at
      ELSE coalesce(kept[..i] + kept[i + 1..], kept) END AS at
    RETURN at ORDER BY at DESC LIMIT $sharp_kept
  }
}
WITH tie
WHERE tie.count = 0
DELETE tie
