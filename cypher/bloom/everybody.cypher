// Search phrase: the people of a brain, with the dyads between them.
// Example: {}
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL AND person.name <> '' AND NOT EXISTS { (person)-[:MERGED_INTO]->() }
OPTIONAL MATCH path = (person)<-[:BETWEEN]-()
RETURN person, path
