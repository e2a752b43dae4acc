// Up to $count brains of the whole database, this one and then the largest first, narrowed by
// $only_agent and $only_tenant if given. It reads every brain's node, so only the command line uses it.
// Example: {only_agent: null, only_tenant: null, count: 21}
MATCH (brain:Brain {id: 'brain'})
WHERE brain.seq > 0 AND brain.agent = coalesce($only_agent, brain.agent)
  AND brain.tenant = coalesce($only_tenant, brain.tenant)
RETURN brain.agent AS agent, brain.tenant AS tenant
ORDER BY agent = $agent AND tenant = $tenant DESC, brain.seq DESC, tenant DESC, agent
LIMIT $count
