// What a write needs to know of its brain: [last sequence number, merges, whether being restored,
// the lengths of its forgotten values].
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
RETURN [brain.seq, brain.merges, brain.restoring IS NOT NULL, coalesce(brain.mask_lengths, [])] AS state
