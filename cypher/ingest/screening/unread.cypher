// The messages that an LLM has never read and that a later member of $roster may hear, as [audience,
// up to $count of its messages as [room, id]].
// Example: {roster: 'home', count: 51}
MATCH (roster:Room {tenant: $tenant, agent: $agent, id: $roster})
CALL () {
  UNWIND ['rules', 'llm'] AS queue
  MATCH (m:Memory {tenant: $tenant, agent: $agent, unread_by: queue})
  USING INDEX SEEK m:Memory(tenant, agent, unread_by, seq)
  WHERE m.seq IS NOT NULL
  RETURN m
  UNION ALL
  MATCH (batch:Batch {tenant: $tenant, agent: $agent})-[:HOLDS]->(m)
  USING INDEX SEEK batch:Batch(tenant, agent, id)
  WHERE batch.id IS NOT NULL
  RETURN m
}
WITH roster, m
WHERE m.kind = 'message' AND m.llm_version IS NULL
WITH roster, m.audience AS id, collect([m.room, m.message_id])[..$count] AS messages
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})-[:OF]->(roster)
WHERE EXISTS {
  ()-[stay:MEMBER_OF]->(roster) WHERE stay.first_epoch > audience.epoch AND @takes_in(audience, stay)
}
RETURN collect([id, messages]) AS unread
