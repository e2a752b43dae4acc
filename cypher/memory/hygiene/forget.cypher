// Blanks memories, and deletes the reflections and the attitudes that quote them.
// Example: {ids: ['9f…']}
// Unfiltered: it only writes.
UNWIND $ids AS id
MATCH (m:Memory {tenant: $tenant, agent: $agent, id: id})
SET m.text = '', m.terms = '', m.forgotten = true
REMOVE m.embedding, m.embedder, m.unread_by, m.compared, m.masked, m.metadata
WITH m
MATCH (made:Reflection|Belief|Desire|Intention)-[evidence:EVIDENCE]->(m)
WHERE evidence.quoted OR made:Signal
WITH DISTINCT made
WITH made, [(made)-[:ABOUT]->(topic:Topic) | topic] AS own
DETACH DELETE made
WITH reduce(all = [], own IN collect(own) | all + own) AS topics
@drop_unused_topics(topics)
