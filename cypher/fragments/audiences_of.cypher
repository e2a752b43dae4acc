// @audiences_of(people)
// The audience rule: the ids of the audiences that take in every one of `people`, a list of Person
// nodes. An empty list stands for the public, who may hear only what is public.
//
// The first part finds the epochs that all of them may hear. It applies @takes_in to ranges of
// epochs, and checks people with the same ranges as one, so that a large room costs its members
// plus its epochs and not their product. The second part finds audiences that list one of them by
// name.
COLLECT {
  UNWIND people[..1] AS first
  MATCH (first)-[:MEMBER_OF]->(shared)
  WITH DISTINCT shared
  WHERE all(person IN people WHERE EXISTS { (person)-[:MEMBER_OF]->(shared) })
  MATCH (audience:Audience)-[:OF]->(shared)
  WITH shared, audience.history AS history, collect(audience) AS of_room
  WITH of_room, COLLECT {
    UNWIND people AS person
    RETURN DISTINCT [(person)-[stay:MEMBER_OF]->(shared) | [
      CASE WHEN history <> 'sealed' AND coalesce(stay.history, history = 'open')
        THEN 0 ELSE stay.first_epoch END,
      coalesce(stay.last_epoch, shared.epoch)
    ]]
  } AS ranges
  UNWIND of_room AS audience
  WITH audience, audience.epoch AS epoch, ranges
  WHERE all(spans IN ranges WHERE any(span IN spans WHERE span[0] <= epoch <= span[1]))
  RETURN audience.id AS audience_id
  UNION
  UNWIND people AS person
  MATCH (person)-[:IN]->(audience)
  WITH DISTINCT audience
  WHERE all(person IN people WHERE @may_hear(person, audience))
  RETURN audience.id AS audience_id
  UNION
  RETURN 'everyone' AS audience_id
}
