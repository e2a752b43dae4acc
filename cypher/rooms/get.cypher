// A room's settings, the state of the member list that it uses, and the stays there of $people.
// `few` are the members if there are at most two.
// Example: {id: 'home', people: ['ana']}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $id})
WITH room, coalesce(head([(room)-[:FOLLOWS]->(leader) | leader]), room) AS roster
RETURN room.history AS history, room.public AS public, roster.id AS roster,
  roster.epoch AS epoch, roster.size AS size, roster.settled_at AS settled_at,
  CASE WHEN roster.size <= 2 THEN
    [(member)-[stay:MEMBER_OF]->(roster) WHERE stay.last_epoch IS NULL | member.id]
  END AS few,
  COLLECT {
    UNWIND $people AS id
    MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
    RETURN [id, [(person)-[stay:MEMBER_OF]->(roster) |
      [stay.first_epoch, stay.last_epoch, stay.joined_at, stay.left_at]]]
  } AS stays
