// Who has not been told a message, beginning with those whom it is about.
// :param {tenant: 'default', agent: 'agent', room: 'home', message: '1', limit: 100}
MATCH (:Room {tenant: $tenant, agent: $agent, id: $room})<-[:SAID_IN]-(m {message_id: $message})
MATCH (m)-[:VISIBLE_TO]->(audience)
WHERE audience.kind <> 'everyone'
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL AND person.name <> '' AND person.id <> $agent
  AND NOT EXISTS { (person)-[:MERGED_INTO]->() }
  AND NOT @may_hear(person, audience)
RETURN person.id AS person, person.name AS name, EXISTS { (m)-[:MENTIONS]->(person) } AS mentioned
ORDER BY mentioned DESC, person
LIMIT toInteger($limit)
