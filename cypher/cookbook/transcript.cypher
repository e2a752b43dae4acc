// A room's latest messages, whispers included, with the ids that other queries take.
// :param {tenant: 'default', agent: 'agent', room: 'home', limit: 100}
MATCH (:Room {tenant: $tenant, agent: $agent, id: $room})<-[:SAID_IN]-(m)
WITH m
ORDER BY m.at DESC, m.seq DESC
LIMIT toInteger($limit)
RETURN m.message_id AS message, m.at AS at,
  head([(speaker)-[:SAID]->(m) | speaker.name]) AS speaker, m.text AS text
ORDER BY m.at, m.seq
