// Every stay in a room, under the id that it came under.
// Example: {room: 'home'}
MATCH (person:Person)-[stay:MEMBER_OF]->(:Room {tenant: $tenant, agent: $agent, id: $room})
RETURN coalesce(stay.start_as, person.id) AS person, stay.joined_at AS joined_at,
  stay.left_at AS left_at, stay.last_epoch IS NULL AS lasts
