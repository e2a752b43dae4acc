// Search phrase: every stated role.
// Example: {}
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL
MATCH path = (person)-[:RELATED]->()
RETURN path
