// The visible roles that hold between each of $people and anybody else, with the names and known
// genders of both.
// Example: {people: ['ana'], audiences: ['*'], now: datetime()}
WITH datetime($now) AS now
UNWIND $people AS id
MATCH (x:Person {tenant: $tenant, agent: $agent, id: id})
MATCH (x)-[role:RELATED]-(y)
WHERE y <> x AND @visible(role) AND @holds(role, x, y, now)
WITH DISTINCT role
ORDER BY role.at, role.seq, role.id
RETURN collect(role {
  .id, .role, .since, .until, .how,
  ends: [person IN [startNode(role), endNode(role)] | person {
    .id, .name, gender: @gender_of(person)
  }]
}) AS roles
