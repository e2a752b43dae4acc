// Deletes a role or rating, and the pair's dyad if nothing else joins them.
// Example: {id: '9f…'}
CALL () {
  MATCH (a)-[said:RELATED {tenant: $tenant, agent: $agent, id: $id}]->(b) RETURN a, said, b
  UNION
  MATCH (a)-[said:RATED {tenant: $tenant, agent: $agent, id: $id}]->(b) RETURN a, said, b
}
DELETE said
WITH a, b
CALL (a, b) {
  MATCH (a)<-[:BETWEEN]-(dyad:Dyad)-[:BETWEEN]->(b)
  WHERE NOT EXISTS { (a)-[:TALKS_TO|TALKS_ABOUT|RELATED|RATED]-(b) }
  DETACH DELETE dyad
}
RETURN count(*) AS retracted
