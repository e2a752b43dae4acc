// Gives audiences new ids wherever they are stored, since an audience's id is a hash of its people's
// ids. $ids maps each old id to the new, and $scopes each new one to its search tokens. The
// TALKS_TO and TALKS_ABOUT edges of these audiences are marked to be counted again.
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
  CALL () {
    @union(with_one_audience)
    MATCH (n:<Label> {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:<Label>(tenant, agent, id)
    WHERE n.id IS NOT NULL AND $ids[coalesce(n.audience, '')] IS NOT NULL
    RETURN n, '<Label>' AS label, $ids[n.audience] AS audience
    @end
  }
  // A profile's id ends in its audience's. A worker that holds a lease loses it, since it would
  // write under the old id. Taglines are deleted, and made again when there is news of the person.
  SET n += CASE label
    WHEN 'Profile' THEN {audience: audience, lease: null, id: left(n.id, 33) + audience}
    WHEN 'Batch' THEN {audience: audience, lease: null}
    WHEN 'Signal' THEN {audience: audience, scope: CASE WHEN n.scope IS NOT NULL THEN $scopes[audience] END}
    ELSE {audience: audience}
  END
  WITH n, label
  WHERE label = 'Tagline'
  DETACH DELETE n
}
MATCH (a:Person {tenant: $tenant, agent: $agent}) USING INDEX SEEK a:Person(tenant, agent, id)
WHERE a.id IS NOT NULL
MATCH (a)-[tie:TALKS_TO|TALKS_ABOUT|RELATED|RATED]->()
WHERE $ids[tie.audience] IS NOT NULL
SET tie.audience = $ids[tie.audience], tie.stale = CASE WHEN tie.count IS NOT NULL THEN true END
