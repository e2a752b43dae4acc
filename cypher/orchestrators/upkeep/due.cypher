// The brains that a worker should tick, or reflect on because they have had new messages for $seconds,
// those ticked longest ago first. With $own_only it looks at this brain alone.
// Example: {now: datetime(), with_llm: false, own_only: true, seconds: 86400}
WITH datetime($now) AS now, datetime($now) - duration({seconds: $seconds}) AS since
CALL (now, since) {
  MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'}) RETURN brain
  UNION
  UNWIND CASE WHEN NOT $own_only THEN now END AS until
  MATCH (brain:Brain) USING INDEX SEEK brain:Brain(due_at) WHERE brain.due_at <= until RETURN brain
  UNION
  UNWIND CASE WHEN $with_llm AND NOT $own_only THEN datetime() END AS until
  MATCH (brain:Brain) USING INDEX SEEK brain:Brain(llm_due_at) WHERE brain.llm_due_at <= until
  RETURN brain
  UNION
  UNWIND CASE WHEN NOT $own_only THEN since END AS until
  MATCH (brain:Brain) USING INDEX SEEK brain:Brain(unreflected_since)
  WHERE brain.unreflected_since <= until
  RETURN brain
}
WITH brain, coalesce(brain.unreflected_since <= since, false) AS reflects,
  coalesce(brain.due_at <= now OR $with_llm AND brain.llm_due_at <= datetime(), false) AS ticks
WHERE ticks OR reflects
RETURN brain.tenant AS tenant, brain.agent AS agent, ticks, reflects
ORDER BY brain.ticked_at IS NOT NULL, brain.ticked_at, tenant, agent
