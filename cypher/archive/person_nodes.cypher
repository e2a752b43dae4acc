// A person under each of their ids, their names, taglines and hints, and the messages they wrote.
// Example: {person: 'ana', labels: ['Person', 'Memory']}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $person})
CALL (person) {
  RETURN person AS n
  UNION ALL
  MATCH (n)-[:MERGED_INTO|NAMES|DESCRIBES|AROUND]->(person) RETURN n
  UNION ALL
  MATCH (person)-[:SAID]->(n) RETURN n
}
RETURN elementId(n) AS element, head([label IN labels(n) WHERE label IN $labels]) AS label,
  n.id AS id, properties(n) AS properties
