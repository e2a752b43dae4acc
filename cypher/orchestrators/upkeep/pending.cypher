// The brains of any tenant that have work waiting, those ticked longest ago first.
// Example: {now: datetime(), with_llm: false, limit: 100}
CALL () {
  MATCH (brain:Brain) WHERE brain.due_at <= datetime($now) RETURN brain
  UNION
  MATCH (brain:Brain) WHERE $with_llm AND brain.llm_due_at <= datetime() RETURN brain
}
RETURN brain.tenant AS tenant, brain.agent AS agent
ORDER BY brain.ticked_at IS NOT NULL, brain.ticked_at, tenant, agent
LIMIT $limit
