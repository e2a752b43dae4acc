// A new room. With $follows it uses that room's member list; otherwise audiences/rooms/change_members gives
// it its first epoch, number 0.
// Example: {id: 'home', history: 'closed', public: false, follows: null}
CREATE (room:Room {tenant: $tenant, agent: $agent, id: $id, history: $history, public: $public})
WITH room
MATCH (leader:Room {tenant: $tenant, agent: $agent, id: $follows})
CREATE (room)-[:FOLLOWS]->(leader)
