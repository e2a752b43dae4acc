// People and the edges between them, which Neo4j Browser draws as a picture.
// :param {tenant: 'default', agent: 'agent', limit: 100}
MATCH (a:Person {tenant: $tenant, agent: $agent})
WHERE a.id IS NOT NULL
MATCH (a)-[tie:RELATED|RATED|TALKS_TO]->(b)
WHERE a <> b
RETURN a, tie, b
ORDER BY tie.count DESC, a.id, b.id, tie.id
LIMIT toInteger($limit)
