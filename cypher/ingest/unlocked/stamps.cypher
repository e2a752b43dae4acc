// The stamps of the brain and of a room's member list, for ingest/unlocked/check.
// Example: {room: 'home'}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
WITH brain, @roster(room) AS roster
RETURN @stamps(brain, roster) AS stamps
