// Moves up to $count each of memories, other nodes and edges from some audiences to those that
// replace them. $ids maps each old id to the new, and $scopes each new one to its search tokens.
// TALKS_TO and TALKS_ABOUT edges are marked to be counted again. Gives the `most` that were moved
// of one of the three, and the profiles that were `joined` by another and must be counted again.
// Example: {ids: {`9f…`: '3c…'}, scopes: {`3c…`: '5e… 7a…'}, count: 1000}
CALL () {
  MATCH (m:Memory {tenant: $tenant, agent: $agent}) USING INDEX SEEK m:Memory(tenant, agent, id)
  WHERE m.id IS NOT NULL AND coalesce($ids[m.audience], $ids[m.heard_in]) IS NOT NULL
  WITH m
  LIMIT $count
  CALL (m) {
    MATCH (m)-[old:VISIBLE_TO]->()
    MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: $ids[m.audience]})
    DELETE old
    CREATE (m)-[:VISIBLE_TO]->(audience)
  }
  SET m.scope = coalesce($scopes[coalesce($ids[m.audience], '')], m.scope),
    m.audience = coalesce($ids[m.audience], m.audience),
    m.heard_in = coalesce($ids[m.heard_in], m.heard_in)
  FOREACH (link IN [(m)-[link:ADDRESSED|MENTIONS]->() | link] |
    SET link.audience = coalesce($ids[link.audience], link.audience))
  RETURN count(*) AS memories
}
CALL () {
  CALL () {
    @union(with_one_audience)
    MATCH (n:<Label> {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:<Label>(tenant, agent, id)
    WHERE n.id IS NOT NULL AND $ids[coalesce(n.audience, '')] IS NOT NULL
    RETURN n, '<Label>' AS label, $ids[n.audience] AS audience
    @end
  }
  WITH n, label, audience, CASE label WHEN 'Profile' THEN left(n.id, 33) + audience END AS profile
  LIMIT $count
  // A profile's id ends in its audience's, and a write between two steps may have made its twin.
  OPTIONAL MATCH (twin:Profile {tenant: $tenant, agent: $agent, id: profile})
  FOREACH (signal IN [(signal)-[:COUNTED_IN]->(n) WHERE twin IS NOT NULL | signal] |
    CREATE (signal)-[:COUNTED_IN]->(twin))
  // A worker that holds a lease loses it, since it would write under the old id. Taglines are
  // deleted, and made again when there is news of the person.
  SET n += CASE label
    WHEN 'Profile' THEN {audience: audience, lease: null, id: CASE WHEN twin IS NULL THEN profile END}
    WHEN 'Batch' THEN {audience: audience, lease: null}
    WHEN 'Signal' THEN {audience: audience, scope: CASE WHEN n.scope IS NOT NULL THEN $scopes[audience] END}
    ELSE {audience: audience}
  END
  FOREACH (_ IN CASE WHEN label = 'Tagline' OR twin IS NOT NULL THEN [1] END | DETACH DELETE n)
  RETURN count(*) AS nodes, collect(twin.id) AS joined
}
CALL (memories) {
  // Tallies wait for the last of their messages, from whose audiences they are counted again.
  MATCH (a:Person {tenant: $tenant, agent: $agent}) USING INDEX SEEK a:Person(tenant, agent, id)
  WHERE a.id IS NOT NULL AND memories < $count
  MATCH (a)-[tie:TALKS_TO|TALKS_ABOUT|RELATED|RATED]->()
  WHERE $ids[tie.audience] IS NOT NULL
  WITH tie
  LIMIT $count
  SET tie.audience = $ids[tie.audience], tie.stale = CASE WHEN tie.count IS NOT NULL THEN true END
  RETURN count(*) AS edges
}
UNWIND [memories, nodes, edges] AS moved
RETURN max(moved) AS most, joined
