// Clears the marks of the sealed messages that have now been read. Gives those `messages` that proved
// to be no confidence, as [room, id], and the `rosters` that have marked audiences.
CALL () {
  MATCH (m:Memory {tenant: $tenant, agent: $agent, unscreened: true})
  USING INDEX SEEK m:Memory(tenant, agent, unscreened)
  WHERE m.llm_version IS NOT NULL
  REMOVE m.unscreened
  WITH m
  WHERE NOT EXISTS { (:Request {outcome: 'kept'})-[:COVERS]->(m) }
  WITH m
  ORDER BY m.at, m.seq
  RETURN collect([m.room, m.message_id]) AS messages
}
RETURN messages, COLLECT {
  MATCH (audience:Audience {tenant: $tenant, agent: $agent, unscreened: true})-[:OF]->(roster)
  USING INDEX SEEK audience:Audience(tenant, agent, unscreened)
  RETURN DISTINCT roster.id
} AS rosters
