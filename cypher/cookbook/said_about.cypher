// The latest messages that mention a person, and whether that person may hear each.
// :param {tenant: 'default', agent: 'agent', person: 'ana', limit: 100}
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $person})
WITH coalesce(head([(given)-[:MERGED_INTO]->(kept) | kept]), given) AS person
MATCH (person)<-[:MENTIONS]-(m)-[:VISIBLE_TO]->(audience)
WITH DISTINCT person, m, audience
ORDER BY m.at DESC, m.seq DESC
LIMIT toInteger($limit)
RETURN m.room AS room, m.message_id AS message,
  head([(speaker)-[:SAID]->(m) | speaker.name]) AS speaker, m.text AS text,
  audience.kind = 'everyone' OR person:Agent OR EXISTS { (person)-[:IN]->(audience) } OR EXISTS {
    (audience)-[:OF]->()<-[stay:MEMBER_OF]-(person)
    WHERE audience.epoch <= coalesce(stay.last_epoch, audience.epoch) AND (
      stay.first_epoch <= audience.epoch
      OR audience.history <> 'sealed' AND coalesce(stay.history, audience.history = 'open'))
  } AS may_hear
ORDER BY m.at DESC, m.seq DESC
