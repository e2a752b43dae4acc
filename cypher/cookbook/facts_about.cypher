// What currently holds of a person, and what they want, plan, have promised or are owed.
// What has been revised, replaced, done or dropped, or has faded, is left out. $present lists the
// ids of those who must all have heard a fact, and null sees everything. A null $now is the
// server's time. $half_lives is in seconds.
// :param {tenant: 'default', agent: 'agent', person: 'ana', present: null, now: null, half_lives: {belief: 604800.0, desire: 86400.0, intention: 14400.0}, limit: 100}
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $person})
WITH @kept(given) AS person, @audiences_for($present) AS audiences,
  coalesce(datetime($now), datetime()) AS now
WITH audiences, now,
  [(person)-[:ABOUT|DESIRES|INTENDS]-(fact:Belief|Desire|Intention) | fact] AS facts
UNWIND @current_facts(facts, now, $half_lives, audiences) AS row
WITH row, row.fact AS fact
RETURN row.kind AS kind, row.status AS status, @holder_of(fact).id AS holder,
  coalesce(fact.subject, @whose(fact).name) AS subject, fact.key AS key, fact.value AS value,
  fact.text AS text, row.due AS due, fact.id AS id
ORDER BY id DESC
LIMIT toInteger($limit)
