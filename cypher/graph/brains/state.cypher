// What a write needs to know of its brain: [last sequence number, merges, whether being restored].
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
RETURN [brain.seq, brain.merges, brain.restoring IS NOT NULL] AS state
