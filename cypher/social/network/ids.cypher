// The ids of all audiences, and of all people, merged ones included.
// Example: {}
RETURN COLLECT {
  MATCH (audience:Audience {tenant: $tenant, agent: $agent})
  WHERE audience.id IS NOT NULL
  RETURN audience.id
} + 'everyone' AS audiences, COLLECT {
  MATCH (person:Person {tenant: $tenant, agent: $agent})
  WHERE person.id IS NOT NULL
  RETURN person.id
} AS people
