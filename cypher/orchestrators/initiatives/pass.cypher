// Notes that the agent has weighed a room's talk up to $seq, and has nothing to say of it.
// Example: {room: 'home', at: datetime(), seq: 7}
MERGE (i:Initiative {tenant: $tenant, agent: $agent, id: 'passed:' + $room})
SET i += {room: $room, at: datetime($at), seq: $seq, state: 'passed'}
