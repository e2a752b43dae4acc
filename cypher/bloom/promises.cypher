// Search phrase: the open promises, with who made each and whom it is owed to.
// Example: {}
MATCH (fact:Intention {tenant: $tenant, agent: $agent, status: 'open'})
WHERE fact.id IS NOT NULL
WITH collect(fact) AS facts
@drawn_facts(facts)
