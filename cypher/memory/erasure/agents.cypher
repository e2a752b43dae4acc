// The agents that have a brain in this tenant.
MATCH (brain:Brain {tenant: $tenant})
USING INDEX SEEK brain:Brain(tenant, agent, id)
WHERE brain.agent IS NOT NULL AND brain.id IS NOT NULL
RETURN collect(brain.agent) AS agents
