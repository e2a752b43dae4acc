// A role's two people and its dates, and the audience of each edge that would be retracted with it.
// Example: {id: '9f…'}
// Unfiltered: the host corrects a role for all who know it.
MATCH (a)-[said:RELATED {tenant: $tenant, agent: $agent, id: $id}]->(b)
USING INDEX SEEK said:RELATED(tenant, agent, id)
MATCH (a)-[same:RELATED]-(b)
WHERE @same_reading(same, said)
RETURN a.id AS a, b.id AS b, said.since AS since, said.until AS until,
  collect(DISTINCT same.audience) AS audiences
