// Opens every write: locks this brain and reserves $events sequence numbers, ending at the one
// returned. With one lock per brain, its writers cannot deadlock or lose each other's updates.
// Example: {events: 1}
MERGE (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
ON CREATE SET brain.seq = 0, brain.merges = 0
SET brain.seq = brain.seq + $events
RETURN [
  brain.seq, brain.merges, coalesce(brain.has_tombstones, false), brain.restoring IS NOT NULL
] AS state
