// Lets $people hear a room's past back to epoch $reach. The request's COVERS edge to each keeps what
// their stay had before, so that it can be undone.
// Example: {id: '9f…', room: 'home', people: ['kate'], reach: 0}
MATCH (request:Request {tenant: $tenant, agent: $agent, id: $id})
MATCH (member)-[stay:MEMBER_OF]->(:Room {tenant: $tenant, agent: $agent, id: $room})
WHERE stay.last_epoch IS NULL AND member.id IN $people
CREATE (request)-[:COVERS {
  history: stay.history, hears_from: stay.hears_from, granted_by: stay.granted_by
}]->(member)
SET stay.history = true, stay.hears_from = nullIf($reach, 0), stay.granted_by = $id
