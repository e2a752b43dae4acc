// @hears_from(stay, setting)
// The first epoch that a member may hear by their MEMBER_OF edge `stay`, or null for none. `setting`
// is the `history` of an audience or room. A grant or refusal on the edge overrides 'open' and
// 'closed', and `hears_from` limits how far back any history goes. 'sealed' lets in no later member,
// nor the `unlisted` listeners of a partial room, who may have come at any time.
CASE WHEN setting = 'sealed' THEN CASE WHEN stay.unlisted IS NULL THEN stay.first_epoch END
  WHEN coalesce(stay.history, setting = 'open') THEN coalesce(stay.hears_from, 0)
  ELSE stay.first_epoch END
