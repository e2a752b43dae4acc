// States, for each of $roles, that `a` is `role` of `b`. Stating one again makes it the latest word.
// Of one message's readings, that by 'rules' outranks that by 'llm'. No id may be given twice.
// Example: {roles: [{id: '9f…', a: 'ana', b: 'ben', role: 'sister', kind: 'sibling',
//   inverse: 'sibling', bond: 'siblings', gender: 'female', audience: 'everyone', since: null,
//   until: null, at: datetime(), seq: 7, how: 'host', dyad: '3c…'}]}
UNWIND $roles AS new
CALL (new) {
  MATCH (a:Person {tenant: $tenant, agent: $agent, id: new.a})
  MATCH (b:Person {tenant: $tenant, agent: $agent, id: new.b})
  WHERE NOT EXISTS {
    MATCH ()-[old:RELATED {tenant: $tenant, agent: $agent, id: new.id}]->()
    USING INDEX SEEK old:RELATED(tenant, agent, id)
  }
  CREATE (a)-[:RELATED {tenant: $tenant, agent: $agent, id: new.id}]->(b)
  MERGE (dyad:Dyad {tenant: $tenant, agent: $agent, id: new.dyad})
  MERGE (dyad)-[:BETWEEN]->(a)
  MERGE (dyad)-[:BETWEEN]->(b)
}
MATCH ()-[role:RELATED {tenant: $tenant, agent: $agent, id: new.id}]->()
USING INDEX SEEK role:RELATED(tenant, agent, id)
WHERE coalesce([role.at, role.seq, role.how] <= [datetime(new.at), new.seq, new.how], true)
SET role.role = new.role, role.kind = new.kind, role.inverse = new.inverse, role.bond = new.bond,
  role.gender = new.gender, role.since = datetime(new.since), role.until = datetime(new.until),
  role.audience = new.audience, role.at = datetime(new.at), role.seq = new.seq, role.how = new.how,
  role.corrected = new.corrected
