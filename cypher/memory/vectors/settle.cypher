// Notes which embedder every memory, and every fact, has a vector from, if any, and its last error.
// Example: {embedder: '5e…', fact_embedder: '5e…', error: null}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain.embedder = $embedder, brain.fact_embedder = $fact_embedder,
  brain.embedder_error = $error,
  brain.due_at = CASE WHEN $embedder IS NULL OR $fact_embedder IS NULL
    THEN datetime('0001-01-01T00:00Z') ELSE brain.due_at END
