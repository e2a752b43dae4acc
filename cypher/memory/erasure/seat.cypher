// Replaces a person in their rooms and audiences by nameless placeholders (seats), one for each of
// their ids. Gives the audiences that now list a seat, as [stored id, audience].
// Example: {id: 'ana', seats: {ana: 'graphbrain:seat:9f…'}}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
MATCH (person)-[old:MEMBER_OF|IN]->(place)
WITH old, place, type(old) AS type, properties(old) AS kept,
  $seats[@start_id(old, person)] AS id
MERGE (seat:Person {tenant: $tenant, agent: $agent, id: id})
ON CREATE SET seat += {name: '', aliases: [], declared: false, introduced: false}
DELETE old
CREATE (seat)-[moved:$(type)]->(place)
SET moved = kept, moved.start_as = null
WITH DISTINCT place
WHERE place:Audience
RETURN collect([place.id, @audience_row(place)]) AS audiences
