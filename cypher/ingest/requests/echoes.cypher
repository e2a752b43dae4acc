// The agent's messages since $at that best match $searches, among those of $audiences, as [room, id,
// text].
// Example: {searches: ['+scope:5e… +terms:("divorc")'], audiences: ['9f…'], at: datetime(), count: 50}
UNWIND $searches AS search
CALL (search) {
  CALL db.index.fulltext.queryNodes('graphbrain_memory_terms', search) YIELD node AS m
  WHERE m.tenant = $tenant AND m.agent = $agent AND m.kind = 'message' AND m.at >= datetime($at)
    AND @visible(m) AND EXISTS { (:Agent)-[:SAID]->(m) }
  RETURN m
  LIMIT $count
}
RETURN collect(DISTINCT [m.room, m.message_id, @shown(m)]) AS echoes
