// The members whom an epoch's audience takes in, under the given setting of history.
// Example: {room: 'home', epoch: 0, history: 'closed', limit: 1000}
MATCH (person)-[stay:MEMBER_OF]->(:Room {tenant: $tenant, agent: $agent, id: $room})
WHERE $epoch <= coalesce(stay.last_epoch, $epoch) AND (
  stay.first_epoch <= $epoch OR $history <> 'sealed' AND coalesce(stay.history, $history = 'open'))
WITH DISTINCT coalesce(stay.start_as, person.id) AS id
LIMIT $limit
RETURN collect(id) AS people
