// The oldest message that waits for the LLM, and the next ones of its room and audience.
// Example: {count: 30}
CALL () {
  MATCH (first:Memory {tenant: $tenant, agent: $agent, unread_by: 'llm'})
  USING INDEX SEEK first:Memory(tenant, agent, unread_by, seq)
  WHERE first.seq IS NOT NULL
  RETURN first.room AS room, first.heard_in AS audience
  ORDER BY first.tenant, first.agent, first.unread_by, first.seq
  LIMIT 1
}
CALL (room, audience) {
  MATCH (m:Memory {tenant: $tenant, agent: $agent, unread_by: 'llm'})
  USING INDEX SEEK m:Memory(tenant, agent, unread_by, seq)
  WHERE m.seq IS NOT NULL AND m.heard_in = audience
    AND coalesce(m.room = room, m.room IS NULL AND room IS NULL)
  RETURN m
  ORDER BY m.tenant, m.agent, m.unread_by, m.seq
  LIMIT $count
}
RETURN m.id AS id, @shown(m) AS text, head([(speaker)-[:SAID]->(m) | speaker.name]) AS name,
  EXISTS { ({id: $agent})-[:SAID]->(m) } AS by_agent
