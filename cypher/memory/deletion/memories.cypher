// Up to $count of the memories that were said in $rooms, or are stored for $audiences.
// Example: {rooms: ['home'], audiences: ['9f…'], count: 1000}
CALL () {
  UNWIND $rooms AS id
  MATCH (room:Room {tenant: $tenant, agent: $agent, id: id})
  MATCH (m)-[:SAID_IN]->(room)
  RETURN m
  UNION ALL
  UNWIND $audiences AS id
  MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
  MATCH (m)-[:VISIBLE_TO]->(audience)
  RETURN m
}
WITH DISTINCT m
LIMIT $count
RETURN collect(m.id) AS ids
