// Marks the tallies of $pairs, which are counted again once the messages are deleted.
// Example: {pairs: [['ben', 'mum']]}
UNWIND $pairs AS pair
MATCH (a:Person {tenant: $tenant, agent: $agent, id: pair[0]})
MATCH (b:Person {tenant: $tenant, agent: $agent, id: pair[1]})
MATCH (a)-[tie:TALKS_TO|TALKS_ABOUT]->(b)
SET tie.stale = true
