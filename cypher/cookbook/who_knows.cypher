// Who may hear a message, and why.
// `how` is 'member' if they were in the room, 'listed' for a whisper or a share, 'history' if they
// were let into the room's past, and 'public'.
// :param {tenant: 'default', agent: 'agent', room: 'home', message: '1'}
MATCH (:Room {tenant: $tenant, agent: $agent, id: $room})<-[:SAID_IN]-(m {message_id: $message})
MATCH (m)-[:VISIBLE_TO]->(audience)
CALL (audience) {
  MATCH (audience)-[:OF]->()<-[stay:MEMBER_OF]-(person)
  WHERE @takes_in(audience, stay)
  RETURN person, CASE WHEN stay.first_epoch <= audience.epoch THEN 'member' ELSE 'history' END AS how
  UNION
  MATCH (person)-[:IN]->(audience)
  RETURN person, 'listed' AS how
  UNION
  MATCH (person:Person {tenant: $tenant, agent: $agent})
  WHERE person.id IS NOT NULL AND audience.kind = 'everyone'
    AND NOT EXISTS { (person)-[:MERGED_INTO]->() }
  RETURN person, 'public' AS how
}
WITH person, max(how) AS how
WHERE person.name <> '' AND person.id <> $agent
RETURN person.id AS person, person.name AS name, how
ORDER BY person
