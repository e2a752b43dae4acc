// What Bloom suggests for the person of a search phrase.
// Example: {}
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL AND person.name <> '' AND NOT EXISTS { (person)-[:MERGED_INTO]->() }
RETURN person.id AS id
ORDER BY id
