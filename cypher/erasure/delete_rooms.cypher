// Deletes emptied rooms with their epochs, and emptied audiences.
// Example: {rooms: ['dm'], audiences: ['9f…']}
CALL () {
  UNWIND $audiences AS id
  MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
  DETACH DELETE audience
}
UNWIND $rooms AS id
MATCH (room:Room {tenant: $tenant, agent: $agent, id: id})
FOREACH (part IN [(part:Epoch|Situation)-[:OF|HELD_IN]->(room) | part] | DETACH DELETE part)
DETACH DELETE room
