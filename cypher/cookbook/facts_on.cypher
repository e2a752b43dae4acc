// What currently holds of a topic, and what is wanted, planned and promised for it.
// $topic is a topic's name, or whole words of one. The rest is as in `facts_about`.
// :param {tenant: 'default', agent: 'agent', topic: 'party', present: null, now: null, half_lives: {belief: 604800.0, desire: 86400.0, intention: 14400.0}, limit: 100}
WITH @audiences_for($present) AS audiences, coalesce(datetime($now), datetime()) AS now, COLLECT {
  MATCH (topic:Topic {tenant: $tenant, agent: $agent})
  WHERE topic.id IS NOT NULL AND ' ' + topic.name + ' ' CONTAINS ' ' + toLower($topic) + ' '
  MATCH (fact)-[:ABOUT]->(topic)
  RETURN fact
} AS facts
UNWIND @current_facts(facts, now, $half_lives, audiences) AS row
WITH row, row.fact AS fact
RETURN row.kind AS kind, row.status AS status, @holder_of(fact).id AS holder,
  coalesce(fact.subject, @whose(fact).name) AS subject, fact.key AS key, fact.value AS value,
  fact.text AS text, row.due AS due, fact.id AS id
ORDER BY id DESC
LIMIT toInteger($limit)
