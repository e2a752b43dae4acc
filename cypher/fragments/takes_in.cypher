// @takes_in(audience, stay)
// Whether the audience of an epoch takes in the member whose MEMBER_OF edge is `stay`. They must
// not have left before that epoch. Either they had joined by then, or they may hear that far back.
coalesce(audience.epoch <= coalesce(stay.last_epoch, audience.epoch) AND CASE
  WHEN audience.unscreened THEN @hears_from(stay, 'sealed')
  ELSE @hears_from(stay, audience.history) END <= audience.epoch, false)
