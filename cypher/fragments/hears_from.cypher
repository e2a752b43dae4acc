// @hears_from(stay, setting)
// The first epoch that a member may hear by their MEMBER_OF edge `stay`. `setting` is the `history`
// of an audience or room. A grant or refusal on the edge overrides 'open' and 'closed', 'sealed'
// lets in no later member, and `hears_from` limits how far back any history goes.
CASE WHEN setting <> 'sealed' AND coalesce(stay.history, setting = 'open')
  THEN coalesce(stay.hears_from, 0) ELSE stay.first_epoch END
