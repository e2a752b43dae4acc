// The visible roles that hold between each of $people and anybody else, with the names and known
// genders of both. A role holds as in social/ties/circle. Null $audiences see everything.
// Example: {people: ['ana'], audiences: null, now: datetime()}
WITH datetime($now) AS now
UNWIND $people AS id
MATCH (x:Person {tenant: $tenant, agent: $agent, id: id})
MATCH (x)-[role:RELATED]-(y)
WHERE y <> x AND ($audiences IS NULL OR role.audience IN $audiences)
  AND coalesce(role.since <= now, true) AND coalesce(now < role.until, true)
  AND NOT EXISTS {
    (x)-[later:RELATED {bond: role.bond}]-(y)
    WHERE ($audiences IS NULL OR later.audience IN $audiences)
      AND [later.at, later.seq, later.id] > [role.at, role.seq, role.id]
      AND coalesce(later.since <= now, true) AND coalesce(role.since < later.until, true)
      AND (later.since IS NULL OR coalesce(now < later.until, true)
        OR later.kind IN [role.kind, role.inverse])
  }
WITH DISTINCT role
ORDER BY role.at, role.seq, role.id
RETURN collect(role {
  .id, .role, .since, .until, .how,
  ends: [person IN [startNode(role), endNode(role)] | person {
    .id, .name,
    gender: coalesce(person.gender, head(COLLECT {
      MATCH (person)-[word:RELATED]->()
      WHERE word.gender IS NOT NULL AND ($audiences IS NULL OR word.audience IN $audiences)
      RETURN word.gender ORDER BY word.at DESC, word.seq DESC, word.gender
    }))
  }]
}) AS roles
