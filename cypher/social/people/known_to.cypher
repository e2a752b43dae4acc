// Which of $candidates all of $listeners know of: by a role or rating in $audiences, from a public
// room, or from a room that they are all in (or were, when the candidate left it).
// Null $listeners are the public, and so are listeners of whom one is not in the graph.
// Example: {candidates: ['ben'], listeners: ['ana'], audiences: ['everyone']}
WITH COLLECT {
  UNWIND $listeners AS id
  MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
  RETURN @kept(given)
} AS found
WITH CASE WHEN size(found) = size($listeners) THEN found ELSE [] END AS listeners
UNWIND $candidates AS id
MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
WHERE @is_known_to(person, listeners, $audiences)
RETURN collect(id) AS known
