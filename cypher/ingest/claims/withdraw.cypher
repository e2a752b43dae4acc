// Deletes claims. A role or rating that they supported falls back on its latest other claim, or
// goes. Returns those that went, as [id, a, b].
// Example: {ids: ['3c…']}
UNWIND $ids AS id
MATCH (claim:Claim {tenant: $tenant, agent: $agent, id: id})
WITH claim, claim.edge AS edge
DETACH DELETE claim
WITH DISTINCT edge
CALL (edge) {
  MATCH (a)-[said:RELATED {tenant: $tenant, agent: $agent, id: edge}]->(b)
  USING INDEX SEEK said:RELATED(tenant, agent, id)
  RETURN a, said, b
  UNION
  MATCH (a)-[said:RATED {tenant: $tenant, agent: $agent, id: edge}]->(b)
  USING INDEX SEEK said:RATED(tenant, agent, id)
  RETURN a, said, b
}
WITH edge, a, said, b, head(COLLECT {
  MATCH (claim:Claim {tenant: $tenant, agent: $agent, edge: edge})
  USING INDEX SEEK claim:Claim(tenant, agent, edge)
  MATCH (claim)-[:EVIDENCE]->(memory)
  RETURN claim {.role, .gender, .value, at: memory.at, seq: memory.seq,
    until: CASE WHEN claim.ended THEN memory.at END}
  ORDER BY memory.at DESC, memory.seq DESC
  LIMIT 1
}) AS latest
SET said += coalesce(latest, {})
WITH edge, a, said, b, latest
WHERE latest IS NULL
DELETE said
RETURN collect([edge, a.id, b.id]) AS gone
