// The latest messages that mention a person, and whether that person may hear each.
// :param {tenant: 'default', agent: 'agent', person: 'ana', limit: 100}
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $person})
WITH @kept(given) AS person
MATCH (person)<-[:MENTIONS]-(m)-[:VISIBLE_TO]->(audience)
WITH DISTINCT person, m, audience
ORDER BY m.at DESC, m.seq DESC
LIMIT toInteger($limit)
RETURN m.room AS room, m.message_id AS message,
  head([(speaker)-[:SAID]->(m) | speaker.name]) AS speaker, m.text AS text,
  audience.kind = 'everyone' OR person:Agent OR @may_hear(person, audience) AS may_hear
ORDER BY m.at DESC, m.seq DESC
