// Asks the agent to keep off $topic where $around takes part.
// Example: {id: '9f…', topic: 'the divorce', around: 'ben', audience: 'everyone', seq: 7}
// Unfiltered: it only writes.
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $around})
WHERE NOT EXISTS { (:Hint {tenant: $tenant, agent: $agent, id: $id}) }
CREATE (:Hint {
  tenant: $tenant, agent: $agent, id: $id, topic: $topic, audience: $audience, seq: $seq
})-[:AROUND]->(person)
