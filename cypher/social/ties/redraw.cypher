// Gives each of $pairs a dyad if any edge joins the two, and takes it away if none does.
// Example: {pairs: [{a: 'ana', b: 'ben', dyad: '3c…'}]}
// Unfiltered: it only writes.
UNWIND $pairs AS pair
MATCH (a:Person {tenant: $tenant, agent: $agent, id: pair.a})
MATCH (b:Person {tenant: $tenant, agent: $agent, id: pair.b})
MERGE (dyad:Dyad {tenant: $tenant, agent: $agent, id: pair.dyad})
MERGE (dyad)-[:BETWEEN]->(a)
MERGE (dyad)-[:BETWEEN]->(b)
WITH a, b, dyad
WHERE NOT EXISTS { (a)-[:TALKS_TO|TALKS_ABOUT|RELATED|RATED]-(b) }
DETACH DELETE dyad
