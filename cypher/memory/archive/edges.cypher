// The edges of $types that lead from some nodes to others of this brain, a hundred to a row:
// rows cost more than edges.
// Example: {elements: ['4:9f…:7'], types: ['SAID'], labels: ['Person', 'Memory']}
UNWIND $elements AS element
MATCH (a) WHERE elementId(a) = element
MATCH (a)-[edge]->(b)
WHERE type(edge) IN $types AND b.tenant = $tenant AND b.agent = $agent
WITH collect(edge) AS edges
UNWIND range(0, size(edges) - 1, 100) AS first
RETURN [edge IN edges[first..first + 100] | [
  type(edge),
  [head([label IN labels(startNode(edge)) WHERE label IN $labels]), startNode(edge).id],
  [head([label IN labels(endNode(edge)) WHERE label IN $labels]), endNode(edge).id],
  properties(edge)
]] AS edges
