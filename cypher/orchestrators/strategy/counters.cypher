// The counters of a person's cases, and their signals that are in none yet.
// Example: {person: 'ana'}
// Unfiltered: strategy is learned from counts and measures, and never from text.
OPTIONAL MATCH (person:Person {tenant: $tenant, agent: $agent, id: $person})
RETURN COLLECT {
  MATCH (made:Case)-[:ABOUT]->(person)
  RETURN made {.turns, .answered, .unanswered, .engagement} ORDER BY made.id
} AS cases, COLLECT {
  MATCH (signal)-[about:ABOUT]->(person) WHERE signal.waiting = 'strategy'
  RETURN [signal.id, @end_id(about, person), properties(signal)]
} AS waiting
