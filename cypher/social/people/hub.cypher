// A person's name, and the visible hints around them, newest first.
// Example: {id: 'ana', audiences: ['everyone']}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
RETURN person.name AS name, person.declared AS declared, COLLECT {
  MATCH (hint)-[:AROUND]->(person)
  WHERE @visible(hint)
  RETURN {id: hint.id, topic: hint.topic, around: person.id}
  ORDER BY hint.seq DESC
} AS hints
