// Deletes a role or rating, with the claims that it rests on, and says whom it joined.
// Example: {id: '9f…'}
CALL () {
  MATCH (a)-[said:RELATED {tenant: $tenant, agent: $agent, id: $id}]->(b) RETURN a, said, b
  UNION
  MATCH (a)-[said:RATED {tenant: $tenant, agent: $agent, id: $id}]->(b) RETURN a, said, b
}
CALL () {
  MATCH (claim:Claim {tenant: $tenant, agent: $agent, edge: $id})
  DETACH DELETE claim
}
DELETE said
RETURN a.id AS a, b.id AS b
