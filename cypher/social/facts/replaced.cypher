// The rules' readings that only the fact $id replaces. They say the same, so they are retracted with it.
// Example: {id: 'mental_model:10…'}
// Unfiltered: it gives the ids of what is to be deleted.
MATCH (fact:Signal {tenant: $tenant, agent: $agent, id: $id})-[:REPLACES]->(by_rules)
WHERE COUNT { ()-[:REPLACES]->(by_rules) } = 1
RETURN collect(by_rules.id) AS ids
