// A person's memberships, roles, ratings and tallies, and the edges to archive/person_nodes. How
// others rate them or talk to them is those others' data.
// Example: {person: 'ana', labels: ['Person', 'Memory']}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $person})
CALL (person) {
  MATCH (person)-[edge:SAID|MEMBER_OF|RELATED|RATED|TALKS_TO|TALKS_ABOUT]->() RETURN edge
  UNION ALL
  MATCH (other)-[edge:RELATED|MERGED_INTO|NAMES|DESCRIBES|AROUND]->(person)
  WHERE other <> person
  RETURN edge
}
WITH edge, startNode(edge) AS a, endNode(edge) AS b
RETURN type(edge) AS type,
  [head([label IN labels(a) WHERE label IN $labels]), a.id] AS start,
  [head([label IN labels(b) WHERE label IN $labels]), b.id] AS end,
  properties(edge) AS properties
