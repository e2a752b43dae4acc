// @latest_initiatives(i, room_id)
// The last ten Initiative nodes of a room, which are those that the agent's message can confirm.
// Put it first in a CALL, since its WITH keeps only `i`.
MATCH (i:Initiative {tenant: $tenant, agent: $agent, room: room_id})
USING INDEX SEEK i:Initiative(tenant, agent, room, at)
WHERE i.at IS NOT NULL
WITH i
ORDER BY i.tenant DESC, i.agent DESC, i.room DESC, i.at DESC
LIMIT 10
WITH i
