// The edges of $types that lead from some nodes to others of this brain.
// Example: {elements: ['4:9f…:7'], types: ['SAID'], labels: ['Person', 'Memory']}
UNWIND $elements AS element
MATCH (a) WHERE elementId(a) = element
MATCH (a)-[edge]->(b)
WHERE type(edge) IN $types AND b.tenant = $tenant AND b.agent = $agent
RETURN type(edge) AS type,
  [head([label IN labels(a) WHERE label IN $labels]), a.id] AS start,
  [head([label IN labels(b) WHERE label IN $labels]), b.id] AS end,
  properties(edge) AS properties
