// Who has not been told a message, beginning with those whom it is about.
// :param {tenant: 'default', agent: 'agent', room: 'home', message: '1', limit: 100}
MATCH (:Room {tenant: $tenant, agent: $agent, id: $room})<-[:SAID_IN]-(m {message_id: $message})
MATCH (m)-[:VISIBLE_TO]->(audience)
WHERE audience.kind <> 'everyone'
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL AND person.name <> '' AND person.id <> $agent
  AND NOT EXISTS { (person)-[:MERGED_INTO]->() }
  AND NOT EXISTS { (person)-[:IN]->(audience) }
  AND NOT EXISTS {
    (audience)-[:OF]->()<-[stay:MEMBER_OF]-(person)
    WHERE audience.epoch <= coalesce(stay.last_epoch, audience.epoch) AND (
      stay.first_epoch <= audience.epoch
      OR audience.history <> 'sealed' AND coalesce(stay.history, audience.history = 'open'))
  }
RETURN person.id AS person, person.name AS name, EXISTS { (m)-[:MENTIONS]->(person) } AS mentioned
ORDER BY mentioned DESC, person
LIMIT toInteger($limit)
