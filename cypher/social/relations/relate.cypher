// States that $a is $role of $b. Stating it again makes it the latest word. Of one message's
// readings, that by 'rules' outranks that by 'llm'.
// Example: {id: '9f…', a: 'ana', b: 'ben', role: 'sister', kind: 'sibling', inverse: 'sibling',
//           bond: 'siblings', gender: 'female', audience: 'everyone', since: null, until: null,
//           at: datetime(), seq: 7, how: 'host', dyad: '3c…'}
CALL () {
  MATCH (a:Person {tenant: $tenant, agent: $agent, id: $a})
  MATCH (b:Person {tenant: $tenant, agent: $agent, id: $b})
  WHERE NOT EXISTS {
    MATCH ()-[old:RELATED {tenant: $tenant, agent: $agent, id: $id}]->()
    USING INDEX SEEK old:RELATED(tenant, agent, id)
  }
  CREATE (a)-[:RELATED {tenant: $tenant, agent: $agent, id: $id}]->(b)
  MERGE (dyad:Dyad {tenant: $tenant, agent: $agent, id: $dyad})
  MERGE (dyad)-[:BETWEEN]->(a)
  MERGE (dyad)-[:BETWEEN]->(b)
}
MATCH ()-[role:RELATED {tenant: $tenant, agent: $agent, id: $id}]->()
USING INDEX SEEK role:RELATED(tenant, agent, id)
WHERE coalesce([role.at, role.seq, role.how] <= [datetime($at), $seq, $how], true)
SET role.role = $role, role.kind = $kind, role.inverse = $inverse, role.bond = $bond,
  role.gender = $gender, role.since = datetime($since), role.until = datetime($until),
  role.audience = $audience, role.at = datetime($at), role.seq = $seq, role.how = $how
