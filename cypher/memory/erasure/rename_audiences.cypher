// Gives audiences new ids, since an audience's id is a hash of its people's. $ids maps each old id
// to the new, and $scopes each new one to its search tokens. Their tallies are marked for a recount.
// Example: {ids: {`9f…`: '3c…'}, scopes: {`3c…`: '5e… 7a…'}}
CALL () {
  UNWIND keys($ids) AS id
  MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
  SET audience.id = $ids[id]
}
CALL () {
  MATCH (m:Memory {tenant: $tenant, agent: $agent}) USING INDEX SEEK m:Memory(tenant, agent, id)
  WHERE m.id IS NOT NULL AND coalesce($ids[m.audience], $ids[m.heard_in]) IS NOT NULL
  SET m.scope = coalesce($scopes[coalesce($ids[m.audience], '')], m.scope),
    m.audience = coalesce($ids[m.audience], m.audience),
    m.heard_in = coalesce($ids[m.heard_in], m.heard_in)
  WITH m
  MATCH (m)-[link:ADDRESSED|MENTIONS]->()
  SET link.audience = coalesce($ids[link.audience], link.audience)
}
CALL () {
  MATCH (n:Situation {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Situation(tenant, agent, id)
  WHERE n.id IS NOT NULL AND $ids[n.audience] IS NOT NULL
  SET n.audience = $ids[n.audience]
}
CALL () {
  MATCH (n:Claim {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Claim(tenant, agent, id)
  WHERE n.id IS NOT NULL AND $ids[n.audience] IS NOT NULL
  SET n.audience = $ids[n.audience]
}
CALL () {
  MATCH (n:Hint {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Hint(tenant, agent, id)
  WHERE n.id IS NOT NULL AND $ids[n.audience] IS NOT NULL
  SET n.audience = $ids[n.audience]
}
CALL () {
  MATCH (n:Reflection {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Reflection(tenant, agent, id)
  WHERE n.id IS NOT NULL AND $ids[n.audience] IS NOT NULL
  SET n.audience = $ids[n.audience]
}
CALL () {
  MATCH (n:Signal {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Signal(tenant, agent, id)
  WHERE n.id IS NOT NULL AND $ids[coalesce(n.audience, '')] IS NOT NULL
  SET n.audience = $ids[n.audience]
}
CALL () {
  MATCH (n:Profile {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Profile(tenant, agent, id)
  WHERE n.id IS NOT NULL AND $ids[n.audience] IS NOT NULL
  SET n += {id: left(n.id, 33) + $ids[n.audience], audience: $ids[n.audience], lease: null}
}
CALL () {
  MATCH (n:Batch {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Batch(tenant, agent, id)
  WHERE n.id IS NOT NULL AND $ids[n.audience] IS NOT NULL
  SET n.audience = $ids[n.audience], n.lease = null
}
CALL () {
  MATCH (n:Tagline {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Tagline(tenant, agent, id)
  WHERE n.id IS NOT NULL AND $ids[n.audience] IS NOT NULL
  DETACH DELETE n
}
MATCH (a:Person {tenant: $tenant, agent: $agent}) USING INDEX SEEK a:Person(tenant, agent, id)
WHERE a.id IS NOT NULL
MATCH (a)-[tie:TALKS_TO|TALKS_ABOUT|RELATED|RATED]->()
WHERE $ids[tie.audience] IS NOT NULL
SET tie.audience = $ids[tie.audience], tie.stale = CASE WHEN tie.count IS NOT NULL THEN true END
