// A person's stated roles, either way round, with the messages that they were read from.
// Ended and replaced roles are among them: `circle` gives those that hold.
// :param {tenant: 'default', agent: 'agent', person: 'ana'}
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $person})
WITH @kept(given) AS person
MATCH (person)-[role:RELATED]-(other)
WHERE other <> person
RETURN startNode(role).name AS who, role.role AS role, endNode(role).name AS of,
  role.until AS until, role.how AS how, COLLECT {
    MATCH (claim:Claim {tenant: $tenant, agent: $agent, edge: role.id})-[:EVIDENCE]->(m)
    USING INDEX SEEK claim:Claim(tenant, agent, edge)
    RETURN m.text ORDER BY m.at, m.seq
  } AS evidence
ORDER BY who, of, role, how
