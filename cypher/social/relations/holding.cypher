// The visible roles that hold between each of $people and anybody else, with the names and known
// genders of both.
// Example: {people: ['ana'], audiences: ['*'], now: datetime()}
RETURN COLLECT {
  WITH datetime($now) AS now
  UNWIND $people AS id
  MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
  @roles_of(person, now, $audiences)
} AS roles
