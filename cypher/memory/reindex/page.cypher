// For a brain whose search terms are older than $version, the next $count memories that it has not
// indexed again, and the next $count facts. Null if the brain is up to date. Memories go first, and
// their ids sort before those of facts, so one cursor serves both.
// Example: {version: 2, count: 1000}
// Unfiltered: upkeep of the whole brain, which gives no text to a prompt.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
WHERE coalesce(brain.indexed, 1) < $version
WITH coalesce(brain.indexed_to, '') AS after
RETURN {
  memories: COLLECT {
    MATCH (m:Memory {tenant: $tenant, agent: $agent})
    USING INDEX SEEK m:Memory(tenant, agent, id)
    WHERE m.id > after AND NOT after STARTS WITH 'mental_model:'
    RETURN m {.id, .at, .utc_offset, text: @shown(m)}
    ORDER BY m.tenant, m.agent, m.id
    LIMIT $count
  },
  facts: COLLECT {
    MATCH (s:Signal {tenant: $tenant, agent: $agent})
    USING INDEX SEEK s:Signal(tenant, agent, id)
    WHERE s.id > CASE WHEN after > 'mental_model:' THEN after ELSE 'mental_model:' END
      AND s.id < 'mental_model;'
    RETURN s {
      .id, .at, .audience, .kind, .subject, .key, .value, .quote, .due, .utc_offset, .terms,
      holder: @holder_of(s).id, about: @subject_of(s).id
    }
    ORDER BY s.tenant, s.agent, s.id
    LIMIT $count
  }
} AS page
