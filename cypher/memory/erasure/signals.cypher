// Up to $count of the signals of or about a person.
// Example: {id: 'ana', count: 1000}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
CALL (person) {
  MATCH (s:Signal)-[:ABOUT|BELIEVES|DESIRES|INTENDS]-(person) RETURN s
  UNION ALL
  MATCH (s)-[:COUNTED_IN]->()-[:PROFILES]->(person) RETURN s
}
WITH DISTINCT s
LIMIT $count
RETURN collect(s.id) AS signals
