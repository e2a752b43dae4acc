// A role as each audience has it in the same words, with the messages that it was read from.
// Example: {id: '9f…'}
// Unfiltered: the host corrects a role for all who know it.
MATCH (a)-[said:RELATED {tenant: $tenant, agent: $agent, id: $id}]->(b)
USING INDEX SEEK said:RELATED(tenant, agent, id)
MATCH (a)-[same:RELATED]->(b)
WHERE @same_words(same, said)
RETURN a.id AS a, b.id AS b, same.audience AS audience, same.at AS at, same.since AS since,
  same.until AS until, COLLECT {
    MATCH (claim:Claim {tenant: $tenant, agent: $agent, edge: same.id})
    USING INDEX SEEK claim:Claim(tenant, agent, edge)
    MATCH (claim)-[:EVIDENCE]->(m)
    RETURN DISTINCT m.id
  } AS messages
ORDER BY same = said, same.id
