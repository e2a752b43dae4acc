// The visible reflections, newest first. One that an LLM wrote shows only the memory that it quotes
// as its evidence.
// Example: {audiences: ['everyone']}
// Unfiltered (m): the evidence of a visible reflection, which was made within one audience.
MATCH (r:Reflection {tenant: $tenant, agent: $agent})
USING INDEX SEEK r:Reflection(tenant, agent, id)
WHERE r.id IS NOT NULL AND @visible(r)
RETURN r.id AS id, r.text AS text, r.at AS at, r.by AS by, r.quote AS quote, COLLECT {
  MATCH (r)-[source:EVIDENCE]->(m)
  WHERE r.quote IS NULL OR source.quoted
  RETURN {room: m.room, id: m.message_id}
  ORDER BY m.seq
} AS evidence
ORDER BY at DESC, id
