// Deletes up to $count roles and ratings, with their claims: those of the person $id, who may be
// null, and those known only to $audiences. Returns them as [id, a, b].
// Example: {id: 'ana', audiences: [], count: 1000}
MATCH (a:Person {tenant: $tenant, agent: $agent})
USING INDEX SEEK a:Person(tenant, agent, id)
WHERE a.id IS NOT NULL
MATCH (a)-[said:RELATED|RATED]->(b)
WHERE $id IN [a.id, b.id] OR said.audience IN $audiences
WITH said, said.id AS edge, a, b
LIMIT $count
CALL (edge) {
  MATCH (claim:Claim {tenant: $tenant, agent: $agent, edge: edge})
  USING INDEX SEEK claim:Claim(tenant, agent, edge)
  DETACH DELETE claim
}
DELETE said
RETURN collect([edge, a.id, b.id]) AS gone
