// The open promises, with whom each is owed to, the soonest due first.
// A promise that was closed where one of $present could not hear is still open to them. The
// parameters are as in `facts_about`.
// :param {tenant: 'default', agent: 'agent', present: null, now: null, half_lives: {belief: 604800.0, desire: 86400.0, intention: 14400.0}, limit: 100}
WITH @audiences_for($present) AS audiences, coalesce(datetime($now), datetime()) AS now, COLLECT {
  MATCH (fact:Intention {tenant: $tenant, agent: $agent})
  WHERE fact.id IS NOT NULL
  RETURN fact
} AS facts
UNWIND @current_facts(facts, now, $half_lives, audiences) AS row
WITH row, row.fact AS fact
WHERE row.status = 'open'
RETURN @holder_of(fact).id AS owner,
  head([(fact)-[:ABOUT {how: 'owed'}]->(person) | person.id]) AS owed_to, row.due AS due,
  coalesce(fact.text, fact.quote, fact.key) AS promise, fact.id AS id
ORDER BY due, id
LIMIT toInteger($limit)
