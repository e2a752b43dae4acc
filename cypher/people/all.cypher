// Everybody in this brain, by id.
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL
RETURN person.id AS id, person.name AS name, person.aliases AS aliases, person.gender AS gender,
  person:Agent AS is_agent
ORDER BY id
