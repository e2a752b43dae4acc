// @is_known_to(person, listeners, audiences)
// Whether all of `listeners` know of a person: from a role or rating in `audiences`, from a public
// room, or from a room that they are all in (or were in when that person left it). An empty list
// of listeners stands for the public.
(EXISTS { (person)-[said:RELATED|RATED]-() WHERE @visible_to(said, audiences) } OR EXISTS {
  MATCH (person)-[theirs:MEMBER_OF]->(shared)
  WITH shared, coalesce(theirs.last_epoch, shared.epoch) AS epoch
  WHERE shared.public OR listeners <> [] AND all(listener IN listeners WHERE EXISTS {
    (listener)-[stay:MEMBER_OF]->(shared)
    WHERE stay.first_epoch <= epoch <= coalesce(stay.last_epoch, epoch)
  })
  RETURN shared
})
