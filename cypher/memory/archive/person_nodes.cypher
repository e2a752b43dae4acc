// A person under each of their ids, their names, taglines and hints, the messages they wrote, and
// what the services hold of them, as far as $audiences may read it. What others believe of them is
// those others' data.
// Example: {person: 'ana', audiences: ['*'], labels: ['Person', 'Memory']}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $person})
CALL (person) {
  RETURN person AS n
  UNION ALL
  MATCH (n)-[:MERGED_INTO|NAMES|DESCRIBES|AROUND|PROFILES|ABOUT]->(person)
  WHERE n.slot IS NULL
  RETURN n
  UNION ALL
  MATCH (person)-[:SAID|BELIEVES|DESIRES|INTENDS]->(n) RETURN n
  UNION ALL
  MATCH (person)-[:ASKED]->(n:Request) RETURN n
  UNION ALL
  MATCH (n)-[:COUNTED_IN]->()-[:PROFILES]->(person) RETURN n
}
WITH n
WHERE @may_export(n)
RETURN elementId(n) AS element, head([label IN labels(n) WHERE label IN $labels]) AS label,
  n.id AS id, properties(n) AS properties
