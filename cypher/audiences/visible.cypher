// The audience rule: the ids of the audiences that include every one of $present.
// Somebody who is not in the graph has heard only what is public.
// Example: {present: ['ana', 'ben']}
UNWIND $present AS id
MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
WITH collect(person) AS people
WHERE size(people) = size($present)
CALL (people) {
  // Epochs that all of them may hear. People with the same ranges are checked as one, so a large
  // room costs its members plus its epochs, not their product.
  WITH head(people) AS first
  MATCH (first)-[:MEMBER_OF]->(room)
  WITH DISTINCT room
  WHERE all(person IN people WHERE EXISTS { (person)-[:MEMBER_OF]->(room) })
  MATCH (audience:Audience)-[:OF]->(room)
  WITH room, audience.history AS history, collect(audience) AS audiences
  WITH audiences, COLLECT {
    UNWIND people AS person
    RETURN DISTINCT [(person)-[stay:MEMBER_OF]->(room) | [
      CASE WHEN history <> 'sealed' AND coalesce(stay.history, history = 'open')
        THEN 0 ELSE stay.first_epoch END,
      coalesce(stay.last_epoch, room.epoch)
    ]]
  } AS hearings
  UNWIND audiences AS audience
  WITH audience, audience.epoch AS epoch, hearings
  WHERE all(spans IN hearings WHERE any(span IN spans WHERE span[0] <= epoch <= span[1]))
  RETURN audience

  UNION

  // Audiences that list one of them by name, and take in each of the others either way.
  UNWIND people AS person
  MATCH (person)-[:IN]->(audience)
  WITH DISTINCT audience
  WHERE all(person IN people WHERE EXISTS { (person)-[:IN]->(audience) } OR EXISTS {
    (audience)-[:OF]->()<-[stay:MEMBER_OF]-(person)
    WHERE audience.epoch <= coalesce(stay.last_epoch, audience.epoch) AND (
      stay.first_epoch <= audience.epoch
      OR audience.history <> 'sealed' AND coalesce(stay.history, audience.history = 'open'))
  })
  RETURN audience
}
RETURN collect(audience.id) + 'everyone' AS audiences
