// Passes up to $limit new messages from the rules' queue to the LLM's, and says whom they bring news
// of, per audience, as [person, audience, latest seq, messages, whether one was salient].
// Example: {limit: 2000}
// Unfiltered: it gives counts, grouped by audience.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
CALL () {
  MATCH (m:Memory {tenant: $tenant, agent: $agent, unread_by: 'rules'})
  USING INDEX SEEK m:Memory(tenant, agent, unread_by, seq)
  WHERE m.seq IS NOT NULL
  WITH m
  ORDER BY m.tenant, m.agent, m.unread_by, m.seq
  LIMIT $limit
  RETURN collect(m) AS messages
}
FOREACH (m IN messages | SET m.unread_by = 'llm')
FOREACH (first IN messages[..1] | SET brain.llm_due_at = datetime('0001-01-01T00:00Z'),
  brain.unreflected_since = coalesce(brain.unreflected_since, first.at))
RETURN size(messages) AS messages, COLLECT {
  UNWIND messages AS m
  MATCH (m)-[link:SAID|MENTIONS]-(person)
  WHERE NOT EXISTS { (:Agent)-[:SAID]->(m) }
  WITH person.id AS id, m.heard_in AS audience,
    max(m.seq) AS seq, count(m) AS count, max(m.salient) AS salient
  RETURN [id, audience, seq, count, salient]
} AS news
