// Who is in a room when $viewer speaks: each member as [id, name, may hear all its past].
// Example: {id: 'home', viewer: 'ben'}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $id})
WITH room, coalesce(head([(room)-[:FOLLOWS]->(leader) | leader]), room) AS roster
OPTIONAL MATCH (viewer:Person {tenant: $tenant, agent: $agent, id: $viewer})
RETURN room.public AS public, roster.id AS roster, viewer.name AS viewer_name,
  [(member)-[stay:MEMBER_OF]->(roster) WHERE stay.last_epoch IS NULL | [
    member.id, member.name, stay.first_epoch = 0 OR coalesce(stay.history, room.history = 'open')
  ]] AS members
