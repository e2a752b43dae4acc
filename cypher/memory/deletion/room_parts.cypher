// Deletes up to $count of: the initiatives, situations and past epochs of emptied $rooms, and
// emptied $audiences.
// Example: {rooms: ['dm'], audiences: ['9f…'], count: 1000}
CALL () {
  UNWIND $audiences AS id
  MATCH (part:Audience {tenant: $tenant, agent: $agent, id: id})
  RETURN part
  UNION ALL
  UNWIND $rooms AS id
  MATCH (part:Initiative {tenant: $tenant, agent: $agent, room: id})
  USING INDEX SEEK part:Initiative(tenant, agent, room, at)
  WHERE part.at IS NOT NULL
  RETURN part
  UNION ALL
  UNWIND $rooms AS id
  MATCH (room:Room {tenant: $tenant, agent: $agent, id: id})
  MATCH (part)-[:OF|HELD_IN]->(room)
  WHERE part:Situation OR part:Epoch AND part.number < room.epoch
  RETURN part
}
WITH part
LIMIT $count
DETACH DELETE part
RETURN count(*) AS deleted
