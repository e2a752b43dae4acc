// Puts messages in the LLM's queue, unless they are in a batch or still wait for the rules, and gives
// the facts that an earlier reading left on them.
// Example: {ids: ['9f…']}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain.llm_due_at = datetime('0001-01-01T00:00Z')
WITH brain
UNWIND $ids AS id
MATCH (m:Memory {tenant: $tenant, agent: $agent, id: id})
WHERE m.forgotten IS NULL AND NOT EXISTS { ()-[:HOLDS]->(m) }
SET m.unread_by = coalesce(m.unread_by, 'llm')
WITH m
MATCH (s:Signal {by: 'llm'})-[evidence:EVIDENCE]->(m)
WHERE evidence.context IS NULL
RETURN collect(s.id) AS earlier
