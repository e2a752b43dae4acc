// The messages of a room whose ids are whole numbers, in the order of those numbers.
// Example: {room: 'home'}
// Unfiltered: the importer is the operator's.
MATCH (m:Memory)-[:SAID_IN]->(:Room {tenant: $tenant, agent: $agent, id: $room})
WHERE m.kind = 'message' AND m.message_id =~ '-?[0-9]{1,15}'
MATCH (speaker:Person)-[:SAID]->(m)
RETURN m.message_id AS id, m.at AS at, speaker.id AS speaker, m.text AS text
ORDER BY toInteger(id)
