// @takes_in(audience, stay)
// Whether the audience of an epoch takes in the member whose MEMBER_OF edge is `stay`. They must
// not have left before that epoch. Either they had joined by then, or they may hear the room's
// past, by a grant or because the room is open. A sealed audience takes in no later member.
(audience.epoch <= coalesce(stay.last_epoch, audience.epoch) AND (
  stay.first_epoch <= audience.epoch
  OR audience.history <> 'sealed' AND coalesce(stay.history, audience.history = 'open')))
