// @hears_past(stay, setting)
// Whether a member may hear what was said before their MEMBER_OF edge `stay` began. `setting` is
// the `history` of an audience or room. A grant or refusal on the edge overrides 'open' and
// 'closed', and 'sealed' lets in no later member.
(setting <> 'sealed' AND coalesce(stay.history, setting = 'open'))
