// A room with those that follow it, and the audiences of its member list. A room that follows
// another has no audiences of its own.
// Example: {id: 'home'}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $id})
RETURN [(each)-[:FOLLOWS*0..1]->(room) | each.id] AS rooms,
  [(audience:Audience)-[:OF]->(room) | audience.id] AS audiences
