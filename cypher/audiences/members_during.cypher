// The ids of up to $limit members who may hear what was said in a room during $epoch, if its
// audience $id has the setting $history.
// Example: {id: '9f…', room: 'home', epoch: 0, history: 'closed', limit: 1000}
OPTIONAL MATCH (stored:Audience {tenant: $tenant, agent: $agent, id: $id})
WITH {epoch: $epoch, history: $history, unscreened: stored.unscreened} AS audience
MATCH (person)-[stay:MEMBER_OF]->(:Room {tenant: $tenant, agent: $agent, id: $room})
WHERE @takes_in(audience, stay)
WITH DISTINCT @start_id(stay, person) AS id
LIMIT $limit
RETURN collect(id) AS people
