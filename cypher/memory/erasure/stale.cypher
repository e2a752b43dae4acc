// Up to $count pairs whose tallies are to be counted again.
// Example: {count: 20}
MATCH (a:Person {tenant: $tenant, agent: $agent})
USING INDEX SEEK a:Person(tenant, agent, id)
WHERE a.id IS NOT NULL
MATCH (a)-[:TALKS_TO|TALKS_ABOUT {stale: true}]->(b)
WITH DISTINCT a, b
LIMIT $count
RETURN collect([a.id, b.id]) AS pairs
