// The ids of all people, merged ones included.
// Example: {}
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL
RETURN collect(person.id) AS people
