// Everybody in this brain, by id.
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL AND NOT EXISTS { (person)-[:MERGED_INTO]->() }
RETURN person.id AS id, person.name AS name, person.aliases AS aliases, person.gender AS gender,
  person:Agent AS is_agent,
  COLLECT { MATCH (same)-[:MERGED_INTO]->(person) RETURN same.id AS id ORDER BY id } AS merged
ORDER BY id
