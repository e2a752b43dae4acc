// The next $count facts after the id $after that lack a vector from $embedder. `Brain.fact_embedder`
// is set only while every fact has one from it, which saves looking.
// Example: {embedder: '5e…', after: '', count: 64}
// Unfiltered: upkeep of the whole brain, which gives no text to a prompt.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
WHERE coalesce(brain.fact_embedder, '') <> $embedder
CALL () {
  MATCH (s:Signal {tenant: $tenant, agent: $agent})
  USING INDEX SEEK s:Signal(tenant, agent, id)
  WHERE s.id > CASE $after WHEN '' THEN 'mental_model:' ELSE $after END AND s.id < 'mental_model;'
    AND coalesce(s.embedder, '') <> $embedder
  RETURN s
  ORDER BY s.tenant, s.agent, s.id
  LIMIT $count
}
RETURN s.id AS id, coalesce(s.text, s.quote, s.key) + coalesce(' ' + s.keywords, '') AS text
