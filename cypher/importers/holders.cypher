// The rooms that hold messages with any of $ids, with those ids and the number of their speakers.
// Example: {ids: ['5c1f']}
// Unfiltered: the importer is the operator's.
MATCH (room:Room {tenant: $tenant, agent: $agent})
WHERE room.id IS NOT NULL
MATCH (m:Memory)-[:SAID_IN]->(room)
WHERE m.message_id IN $ids
MATCH (speaker:Person)-[:SAID]->(m)
RETURN room.id AS room, collect(m.message_id) AS ids, count(DISTINCT speaker) AS speakers
ORDER BY size(ids) DESC, room
