// Takes the brain's lock, and gives a row only if the $stamps that a writer has read still hold. It
// then reserves a sequence number, and stamps the room's member list anew.
// Example: {room: 'home', stamps: ['9f…', '']}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
@take_lock(brain)
WITH brain
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
WITH brain, @roster(room) AS roster
WHERE @stamps(brain, roster) = $stamps
SET brain.seq = brain.seq + 1, roster.stamp = randomUUID()
RETURN true AS holds
