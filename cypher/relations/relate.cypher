// States that $a is $role of $b. Stating it again makes it the latest word.
// Example: {id: '9f…', a: 'ana', b: 'ben', role: 'sister', kind: 'sibling', inverse: 'sibling',
//           bond: 'siblings', audience: 'everyone', since: null, until: null, at: datetime(),
//           seq: 7, dyad: '3c…'}
MATCH (a:Person {tenant: $tenant, agent: $agent, id: $a})
MATCH (b:Person {tenant: $tenant, agent: $agent, id: $b})
MERGE (a)-[role:RELATED {tenant: $tenant, agent: $agent, id: $id}]->(b)
SET role.role = $role, role.kind = $kind, role.inverse = $inverse, role.bond = $bond,
  role.since = datetime($since), role.until = datetime($until),
  role.audience = $audience, role.at = datetime($at), role.seq = $seq
MERGE (dyad:Dyad {tenant: $tenant, agent: $agent, id: $dyad})
MERGE (dyad)-[:BETWEEN]->(a)
MERGE (dyad)-[:BETWEEN]->(b)
