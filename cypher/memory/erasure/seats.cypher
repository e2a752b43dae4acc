// The seat for each id of a person who is being erased, as [id, seat]. Seats are nameless people,
// made from $seats, which has an unused id for each, unless an earlier step has made them.
// Example: {id: 'ana', seats: ['graphbrain:seat:9f…']}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})<-[erasing:ERASING]-()
SET erasing.seats = coalesce(erasing.seats, []) + $seats[size(coalesce(erasing.seats, []))..]
WITH erasing.seats AS seats,
  COLLECT { MATCH (same)-[:MERGED_INTO*0..1]->(person) RETURN same.id ORDER BY same.id } AS ids
UNWIND range(0, size(ids) - 1) AS n
MERGE (seat:Person {tenant: $tenant, agent: $agent, id: seats[n]})
ON CREATE SET seat += {name: '', aliases: [], declared: false, introduced: false}
RETURN collect([ids[n], seat.id]) AS seats
