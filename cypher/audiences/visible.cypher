// The audience rule: the ids of the audiences that take in everybody present.
// Present are $people and, if $room is not null, its members. A public room, or somebody who is not
// in the graph, has heard only what is public. For the caller's use it also returns the room's
// settings, and those present as [id, name, whether they may hear all of the room's past].
// Example: {people: ['ben'], room: 'home'}
OPTIONAL MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
WITH room, coalesce(head([(room)-[:FOLLOWS]->(leader) | leader]), room) AS own_roster, COLLECT {
  UNWIND $people AS id
  MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
  RETURN person
} AS named
WITH room, own_roster, named, COLLECT {
  MATCH ()-[stay:MEMBER_OF]->(own_roster)
  WHERE stay.last_epoch IS NULL
  RETURN stay
} AS stays
WITH room, own_roster, named, stays,
  CASE WHEN room.public OR size(named) < size($people) THEN []
    ELSE [person IN named WHERE person.id <> $agent] + [stay IN stays | startNode(stay)]
  END AS people
CALL (people) {
  // Epochs that all of them may hear. People with the same ranges are checked as one, so a large
  // room costs its members plus its epochs, not their product.
  UNWIND people[..1] AS first
  MATCH (first)-[:MEMBER_OF]->(roster)
  WITH DISTINCT roster
  WHERE all(person IN people WHERE EXISTS { (person)-[:MEMBER_OF]->(roster) })
  MATCH (audience:Audience)-[:OF]->(roster)
  WITH roster, audience.history AS history, collect(audience) AS audiences
  WITH audiences, COLLECT {
    UNWIND people AS person
    RETURN DISTINCT [(person)-[stay:MEMBER_OF]->(roster) | [
      CASE WHEN history <> 'sealed' AND coalesce(stay.history, history = 'open')
        THEN 0 ELSE stay.first_epoch END,
      coalesce(stay.last_epoch, roster.epoch)
    ]]
  } AS hearings
  UNWIND audiences AS audience
  WITH audience, audience.epoch AS epoch, hearings
  WHERE all(spans IN hearings WHERE any(span IN spans WHERE span[0] <= epoch <= span[1]))
  RETURN audience.id AS id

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
  RETURN audience.id AS id

  UNION

  RETURN 'everyone' AS id
}
WITH room, own_roster, named, stays, collect(id) AS audiences
RETURN audiences, room.public AS public, own_roster.id AS roster,
  [person IN named | [person.id, person.name, false]] + [stay IN stays | [
    startNode(stay).id, startNode(stay).name,
    stay.first_epoch = 0 OR coalesce(stay.history, room.history = 'open')
  ]] AS present
