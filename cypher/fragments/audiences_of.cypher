// @audiences_of(people, now)
// The audience rule: the ids of the audiences that take in every one of `people`, a list of Person
// nodes. An empty list stands for the public, who may hear only what is public.
//
// The first part finds the epochs that all of them may hear. It applies @takes_in to ranges of
// epochs, and checks people with the same ranges as one, so that a large room costs its members
// plus its epochs and not their product. The second part finds audiences that list one of them by
// name. With a null `now`, none that opens at a time has opened.
COLLECT {
  UNWIND people[..1] AS _first
  MATCH (_first)-[:MEMBER_OF]->(_room)
  WITH DISTINCT _room
  WHERE all(_person IN people WHERE EXISTS { (_person)-[:MEMBER_OF]->(_room) })
  MATCH (_audience:Audience)-[:OF]->(_room)
  WHERE @has_opened(_audience, now)
  WITH _room, @history_of(_audience) AS _history, collect(_audience) AS _of_room
  WITH _of_room, COLLECT {
    UNWIND people AS _person
    RETURN DISTINCT [(_person)-[_stay:MEMBER_OF]->(_room) | [
      @hears_from(_stay, _history), coalesce(_stay.last_epoch, _room.epoch)
    ]]
  } AS _ranges
  UNWIND _of_room AS _audience
  WITH _audience, _audience.epoch AS _epoch, _ranges
  WHERE all(_spans IN _ranges WHERE any(_span IN _spans
    WHERE coalesce(_span[0] <= _epoch <= _span[1], false)))
  RETURN _audience.id AS _id
  UNION
  UNWIND people AS _person
  MATCH (_person)-[:IN]->(_audience)
  WITH DISTINCT _audience
  WHERE @has_opened(_audience, now) AND all(_person IN people WHERE @may_hear(_person, _audience))
  RETURN _audience.id AS _id
  UNION
  MATCH (_audience:Audience {tenant: $tenant, agent: $agent, kind: 'everyone'})
  USING INDEX SEEK _audience:Audience(tenant, agent, kind, opens_at)
  WHERE _audience.opens_at <= now
  RETURN _audience.id AS _id
  UNION
  RETURN 'everyone' AS _id
}
