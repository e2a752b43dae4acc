// @is_known_to(person, listeners, audiences)
// Whether all of `listeners` know of a person: from a role or rating in `audiences`, from a public
// room, or from a room that they are all in (or were in when that person left it). An empty list
// of listeners stands for the public.
(EXISTS { (person)-[_said:RELATED|RATED]-() WHERE @visible_to(_said, audiences) } OR EXISTS {
  MATCH (person)-[_theirs:MEMBER_OF]->(_room)
  WITH _room, coalesce(_theirs.last_epoch, _room.epoch) AS _epoch
  WHERE _room.public OR listeners <> [] AND all(_listener IN listeners WHERE EXISTS {
    (_listener)-[_stay:MEMBER_OF]->(_room)
    WHERE @was_member(_stay, _epoch)
  })
  RETURN _room
})
