// @unread_audiences()
// The ids of the audiences that have a message which the LLM has yet to read.
// Unfiltered: it gives only ids, to a query that writes.
COLLECT {
  CALL () {
    UNWIND ['rules', 'llm'] AS _queue
    MATCH (_unread:Memory {tenant: $tenant, agent: $agent, unread_by: _queue})
    USING INDEX SEEK _unread:Memory(tenant, agent, unread_by, seq)
    WHERE _unread.seq IS NOT NULL
    RETURN _unread
    UNION ALL
    MATCH (_batch:Batch {tenant: $tenant, agent: $agent})-[:HOLDS]->(_unread)
    USING INDEX SEEK _batch:Batch(tenant, agent, id)
    WHERE _batch.id IS NOT NULL
    RETURN _unread
  }
  WITH _unread WHERE _unread.kind = 'message'
  UNWIND [_unread.heard_in, _unread.audience] AS _id
  RETURN DISTINCT _id
}
