// Every stay in a room, under the id that it came under.
// Example: {room: 'home'}
MATCH (person:Person)-[stay:MEMBER_OF]->(:Room {tenant: $tenant, agent: $agent, id: $room})
RETURN @start_id(stay, person) AS person, stay.joined_at AS joined_at,
  stay.left_at AS left_at, stay.last_epoch IS NULL AS lasts
