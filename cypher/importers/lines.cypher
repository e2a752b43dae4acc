// The messages of a room that have any of $ids, each with the id that its speaker spoke under.
// Example: {room: 'home', ids: ['5c1f']}
// Unfiltered: the importer is the operator's.
MATCH (m:Memory)-[:SAID_IN]->(:Room {tenant: $tenant, agent: $agent, id: $room})
WHERE m.message_id IN $ids
OPTIONAL MATCH (speaker:Person)-[said:SAID]->(m)
RETURN m.message_id AS id, @start_id(said, speaker) AS speaker, m.text AS text
