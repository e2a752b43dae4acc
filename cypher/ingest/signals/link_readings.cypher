// Joins each of an LLM's facts to the further messages that it drew on, to the fact that it revises,
// and to the rules' readings of the same matter, which it replaces.
// Example: {facts: [{id: 'mental_model:10…', context: ['9f…'], revises: null, replaces: []}]}
UNWIND $facts AS new
MATCH (fact:Signal {tenant: $tenant, agent: $agent, id: new.id})
CALL (new, fact) {
  UNWIND new.context AS id
  MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
  CREATE (fact)-[:EVIDENCE {context: true}]->(memory)
}
CALL (new, fact) {
  MATCH (earlier:Signal {tenant: $tenant, agent: $agent, id: new.revises})
  CREATE (fact)-[:REVISES]->(earlier)
}
UNWIND new.replaces AS id
MATCH (by_rules:Signal {tenant: $tenant, agent: $agent, id: id})
CREATE (fact)-[:REPLACES]->(by_rules)
