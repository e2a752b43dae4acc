// The reflections of $audiences, or with null of all, newest first. The evidence shown for an LLM's
// is the memory that it quotes.
// Example: {audiences: ['everyone']}
MATCH (r:Reflection {tenant: $tenant, agent: $agent})
USING INDEX SEEK r:Reflection(tenant, agent, id)
WHERE r.id IS NOT NULL AND ($audiences IS NULL OR r.audience IN $audiences)
RETURN r.id AS id, r.text AS text, r.at AS at, r.by AS by, r.quote AS quote, COLLECT {
  MATCH (r)-[source:EVIDENCE]->(m)
  WHERE r.quote IS NULL OR source.quoted
  RETURN {room: m.room, id: m.message_id}
  ORDER BY m.seq
} AS evidence
ORDER BY at DESC, id
