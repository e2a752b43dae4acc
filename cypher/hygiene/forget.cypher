// Blanks memories, and deletes the reflections that quote them.
// Example: {ids: ['9f…']}
UNWIND $ids AS id
MATCH (m:Memory {tenant: $tenant, agent: $agent, id: id})
SET m.text = '', m.terms = '', m.forgotten = true
REMOVE m.embedding, m.embedder, m.unread_by, m.compared
WITH m
MATCH (reflection:Reflection)-[:EVIDENCE {quoted: true}]->(m)
DETACH DELETE reflection
