// Notes which version of the LLM's instructions has read some messages, and gives the facts that an
// earlier reading left on them.
// Example: {ids: ['9f…'], version: 2}
UNWIND $ids AS id
MATCH (m:Memory {tenant: $tenant, agent: $agent, id: id})
SET m.llm_version = $version
WITH m
MATCH (s:Signal {by: 'llm'})-[evidence:EVIDENCE]->(m)
WHERE evidence.context IS NULL
RETURN collect(s.id) AS earlier
