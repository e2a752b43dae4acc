// Up to $limit people each whose kinship to $ego, and whose standing with them, may be inferred.
//
//   kin    two or three visible roles of $kinds away, the nearest first, with no role of their own
//   unmet  with no visible tie to $ego, and a signed one from somebody whom $ego has rated or
//          talked to; those in $present first, then by how many such people there are
//
// Example: {ego: 'ana', audiences: ['everyone'], present: ['ben'], limit: 8, kinds: ['child']}
MATCH (ego:Person {tenant: $tenant, agent: $agent, id: $ego})
WITH ego, COLLECT {
  MATCH (ego)-[role:RELATED]-(other)
  WHERE @visible(role) AND role.kind IN $kinds
  RETURN DISTINCT other
} AS first
WITH ego, first, COLLECT {
  UNWIND first AS near
  MATCH (near)-[role:RELATED]-(other)
  WHERE @visible(role) AND role.kind IN $kinds AND NOT other IN first + ego
  RETURN DISTINCT other ORDER BY other.id LIMIT $limit
} AS second
WITH ego, second + COLLECT {
  UNWIND second AS near
  MATCH (near)-[role:RELATED]-(other)
  WHERE @visible(role) AND role.kind IN $kinds AND NOT other IN first + second + ego
  RETURN DISTINCT other ORDER BY other.id LIMIT $limit
} AS kin
RETURN [person IN kin[..$limit] | person.id] AS kin, COLLECT {
  MATCH (ego)-[own:RATED|TALKS_TO]->(near)
  WHERE @visible(own) AND coalesce(own.value, own.regard) > 0
  WITH DISTINCT ego, near
  MATCH (near)-[theirs:RATED|TALKS_TO]->(other)
  WHERE @visible(theirs) AND coalesce(theirs.value, theirs.regard) <> 0
    AND other <> ego AND other.id <> $agent
  WITH ego, other, count(DISTINCT near) AS bridges
  WHERE NOT EXISTS {
    (ego)-[tie:RATED|TALKS_TO|RELATED]-(other) WHERE @visible(tie)
  }
  RETURN other.id ORDER BY other.id IN $present DESC, bridges DESC, other.id LIMIT $limit
} AS unmet
