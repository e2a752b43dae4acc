// @latest_initiatives(i, room_id)
// A subquery's opening: the last ten Initiative nodes of a room, which are those that a message of
// the agent's can confirm. It drops every variable that the subquery has not imported.
MATCH (i:Initiative {tenant: $tenant, agent: $agent, room: room_id})
USING INDEX SEEK i:Initiative(tenant, agent, room, at)
WHERE i.at IS NOT NULL
WITH i
ORDER BY i.tenant DESC, i.agent DESC, i.room DESC, i.at DESC
LIMIT 10
WITH i
