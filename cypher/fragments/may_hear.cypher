// @may_hear(listener, audience)
// Whether an Audience node that is not public takes in a person, by name or as a member.
(EXISTS { (listener)-[:IN]->(audience) } OR EXISTS {
  (audience)-[:OF]->()<-[_stay:MEMBER_OF]-(listener)
  WHERE @takes_in(audience, _stay)
})
