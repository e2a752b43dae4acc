// Clears the mark of audiences whose messages have all been read, and gives their rooms' ids.
MATCH (audience:Audience {tenant: $tenant, agent: $agent, unscreened: true})
USING INDEX SEEK audience:Audience(tenant, agent, unscreened)
WITH collect(audience) AS held
CALL (held) {
  UNWIND held[..1] AS first
  WITH held, @unread_audiences() AS unread
  UNWIND [audience IN held WHERE NOT audience.id IN unread] AS audience
  REMOVE audience.unscreened
  WITH audience
  MATCH (audience)-[:OF]->(roster)
  RETURN collect(DISTINCT roster.id) AS rosters
}
RETURN rosters
