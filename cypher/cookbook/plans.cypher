// What people have said that they will do, from now on, the soonest first.
// Only a person's last word on a matter counts. A null $now is the server's time.
// :param {tenant: 'default', agent: 'agent', now: null, limit: 100}
MATCH (plan:Intention {tenant: $tenant, agent: $agent})
WHERE plan.id IS NOT NULL AND plan.due >= coalesce(datetime($now), datetime())
  AND plan.value <> false
MATCH (person)-[:INTENDS]->(plan)
WHERE NOT EXISTS { (person)-[:INTENDS]->(later) WHERE later.slot = plan.slot AND later.id > plan.id }
RETURN plan.due AS due, person.id AS person, plan.key AS plan, plan.quote AS quote
ORDER BY due, person, plan
LIMIT toInteger($limit)
