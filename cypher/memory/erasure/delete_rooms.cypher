// Deletes emptied rooms with their epochs and initiatives, and emptied audiences.
// Example: {rooms: ['dm'], audiences: ['9f…']}
CALL () {
  UNWIND $audiences AS id
  MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
  DETACH DELETE audience
}
UNWIND $rooms AS id
MATCH (room:Room {tenant: $tenant, agent: $agent, id: id})
CALL (id) {
  MATCH (i:Initiative {tenant: $tenant, agent: $agent, room: id})
  USING INDEX SEEK i:Initiative(tenant, agent, room, at)
  WHERE i.at IS NOT NULL
  DELETE i
}
FOREACH (part IN [(part:Epoch|Situation)-[:OF|HELD_IN]->(room) | part] | DETACH DELETE part)
DETACH DELETE room
