// Who is in a room now, by the ids that they joined under.
// Example: {id: 'home'}
MATCH (:Room {tenant: $tenant, agent: $agent, id: $id})-[:FOLLOWS*0..1]->(roster)
MATCH (member)-[stay:MEMBER_OF]->(roster)
WHERE stay.last_epoch IS NULL
WITH @start_id(stay, member) AS id
ORDER BY id
RETURN collect(id) AS members
