// The stamps of the brain and of a room's member list, for ingest/unlocked/check.
// Example: {room: 'home'}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
RETURN [coalesce(brain.stamp, ''), coalesce(@roster(room).stamp, '')] AS stamps
