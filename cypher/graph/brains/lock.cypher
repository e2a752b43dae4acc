// Opens a write: locks this brain and reserves $events sequence numbers, ending at its `seq`. With
// one lock per brain, its writers cannot deadlock or lose each other's updates. The new `stamp`
// tells a writer without the lock that what it has read may be out of date.
// The wait must be at a constant SET. One that reads its own property takes a second lock first,
// and would deadlock with a holder who sets another property so, or links this node.
// Example: {events: 1}
MERGE (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
ON CREATE SET brain.seq = 0, brain.merges = 0, brain.indexed = 2
SET brain.locked = true
WITH brain
SET brain.seq = brain.seq + $events, brain.stamp = randomUUID(), brain.locked = null
