// A person's name, the visible hints around them, newest first, and whether all of $listeners have
// heard of them. With no listeners, or one who is not in the graph, that is asked of the public.
// Example: {id: 'ana', audiences: ['everyone'], listeners: ['ben']}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
WITH person, COLLECT {
  UNWIND $listeners AS id
  MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
  RETURN @kept(given)
} AS found
WITH person, CASE WHEN size(found) = size($listeners) THEN found ELSE [] END AS listeners
RETURN person.name AS name, person.declared AS declared,
  @is_known_to(person, listeners, $audiences) AS is_known, COLLECT {
    MATCH (hint)-[:AROUND]->(person)
    WHERE @visible(hint)
    RETURN {id: hint.id, topic: hint.topic, around: person.id}
    ORDER BY hint.seq DESC
  } AS hints
