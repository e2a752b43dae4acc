// The epoch of a member list at each of $times, with its members if there were at most two.
// Example: {room: 'home', times: [datetime('2026-03-01T12:00Z')]}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
UNWIND [time IN $times | datetime(time)] AS at
CALL (at) {
  MATCH (epoch:Epoch {tenant: $tenant, agent: $agent, room: $room})
  USING INDEX SEEK epoch:Epoch(tenant, agent, room, since, number)
  WHERE epoch.since <= at AND epoch.number IS NOT NULL
  RETURN epoch
  ORDER BY epoch.tenant DESC, epoch.agent DESC, epoch.room DESC, epoch.since DESC, epoch.number DESC
  LIMIT 1
}
RETURN collect([epoch.number, CASE WHEN epoch.size <= 2 THEN
  [(member)-[stay:MEMBER_OF]->(room)
    WHERE @was_member(stay, epoch.number)
    | @start_id(stay, member)]
END]) AS epochs
