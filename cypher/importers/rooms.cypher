// Those of $rooms that exist, each with its number of messages and the times that bound its past.
// Example: {rooms: ['home']}
// Unfiltered: the importer is the operator's.
UNWIND $rooms AS id
MATCH (room:Room {tenant: $tenant, agent: $agent, id: id})
CALL (room) {
  MATCH (m:Memory)-[:SAID_IN]->(room)
  WHERE m.kind = 'message'
  RETURN count(m) AS messages, min(m.at) AS first_at
}
RETURN id AS id, messages AS messages, first_at AS first_at, room.settled_at AS settled_at
