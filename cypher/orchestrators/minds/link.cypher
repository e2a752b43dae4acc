// Takes up to $limit new statements, and points each at its holder's statement before it on the same
// matter, if that had another value. The edge is for people who browse the graph: no read uses it.
// Example: {limit: 2000}
// Unfiltered: upkeep of the whole brain, which gives no text to a prompt.
MATCH (s:Signal {tenant: $tenant, agent: $agent, waiting: 'mental_model'})
USING INDEX SEEK s:Signal(tenant, agent, waiting, id)
WHERE s.id IS NOT NULL
WITH s
LIMIT $limit
SET s.waiting = null
WITH s, head(COLLECT {
  MATCH (s)<-[:BELIEVES|DESIRES|INTENDS]-()-[:BELIEVES|DESIRES|INTENDS]->(earlier)
  WHERE earlier.slot = s.slot AND earlier.id < s.id
    AND [(earlier)-[:ABOUT]->(person) | person] = [(s)-[:ABOUT]->(person) | person]
  RETURN earlier
  ORDER BY earlier.id DESC
  LIMIT 1
}) AS earlier
WITH s, CASE WHEN earlier.value <> s.value THEN earlier END AS revised
FOREACH (_ IN CASE WHEN revised IS NOT NULL THEN [1] END | CREATE (s)-[:REVISES]->(revised))
RETURN count(s) AS statements, count(revised) AS revisions
