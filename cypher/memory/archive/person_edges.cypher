// A person's memberships, roles, ratings and tallies, and the edges to memory/archive/person_nodes. How
// others rate them or talk to them is those others' data. $audiences must be able to read the edge
// and both of its ends.
// Example: {person: 'ana', audiences: ['*'], labels: ['Person', 'Memory']}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $person})
CALL (person) {
  MATCH (person)-[edge:SAID|MEMBER_OF|RELATED|RATED|TALKS_TO|TALKS_ABOUT]->() RETURN edge
  UNION ALL
  MATCH (person)-[edge:BELIEVES|DESIRES|INTENDS]->() RETURN edge
  UNION ALL
  MATCH (person)-[edge:ASKED]->(:Request) RETURN edge
  UNION ALL
  MATCH ()-[edge:COUNTED_IN]->()-[:PROFILES]->(person) RETURN edge
  UNION ALL
  MATCH (other)-[edge:RELATED|MERGED_INTO|NAMES|DESCRIBES|AROUND|PROFILES|ABOUT]->(person)
  WHERE other <> person AND other.slot IS NULL
  RETURN edge
}
WITH edge
WHERE (edge.audience IS NULL OR @visible(edge))
  AND all(n IN [startNode(edge), endNode(edge)] WHERE @may_export(n))
WITH collect(edge) AS edges
UNWIND range(0, size(edges) - 1, 100) AS first
RETURN [edge IN edges[first..first + 100] | [
  type(edge),
  [head([label IN labels(startNode(edge)) WHERE label IN $labels]), startNode(edge).id],
  [head([label IN labels(endNode(edge)) WHERE label IN $labels]), endNode(edge).id],
  properties(edge)
]] AS edges
