// Stores conversations as cases. Those that they replace go, with the lessons that rest on them.
// Example: {replaced: [], cases: [{id: 'case:07…', person: 'ana', signals: ['strategy:10…'],
//   at: datetime(), properties: {turns: 1, answered: 1, unanswered: 0, engagement: 0.8}}]}
// Unfiltered: strategy is learned from counts and measures, and never from text.
CALL () {
  UNWIND $replaced AS id
  MATCH (old:Case {tenant: $tenant, agent: $agent, id: id})
  FOREACH (lesson IN [(lesson)-[:EVIDENCE]->(old) | lesson] | DETACH DELETE lesson)
  DETACH DELETE old
}
UNWIND $cases AS new
MATCH (person:Person {tenant: $tenant, agent: $agent, id: new.person})
CREATE (made:Case {tenant: $tenant, agent: $agent, id: new.id, at: datetime(new.at)})
SET made += new.properties
CREATE (made)-[:ABOUT]->(person)
WITH new, made
UNWIND new.signals AS id
MATCH (signal:Signal {tenant: $tenant, agent: $agent, id: id})
CREATE (made)-[:EVIDENCE]->(signal)
REMOVE signal.waiting
