// The $count beliefs, desires and intentions with the latest `fresh_at`, from $since on, that are
// in $audiences or held by $holder, oldest first. An intention's `fresh_at` is its due date, so a
// later cancellation could fall outside the limit: its holder's later words on it are then added.
// Times are in epoch microseconds.
// Example: {audiences: ['everyone'], holder: null, since: null, count: 80}
// Unfiltered (fresh, m): `fresh` is one of the statements found, and `m` its evidence. $holder is
// given only for the operator, who sees all that a person has said.
CALL () {
  @each_audience(audience)
  CALL (audience) {
    MATCH (s:Signal {tenant: $tenant, agent: $agent, audience: audience})
    USING INDEX SEEK s:Signal(tenant, agent, audience, fresh_at, id)
    WHERE s.fresh_at >= datetime(coalesce($since, '0001-01-01T00:00Z')) AND s.id IS NOT NULL
    RETURN s
    ORDER BY s.tenant DESC, s.agent DESC, s.audience DESC, s.fresh_at DESC, s.id DESC
    LIMIT $count
  }
  RETURN s
  UNION
  MATCH (holder:Person {tenant: $tenant, agent: $agent, id: $holder})
  MATCH (holder)-[:BELIEVES|DESIRES|INTENDS]->(s)
  RETURN s
}
WITH s
ORDER BY s.fresh_at DESC, s.id DESC
LIMIT $count
WITH collect(s) AS freshest
UNWIND freshest AS fresh
UNWIND [fresh] + CASE WHEN size(freshest) = $count AND fresh.due IS NOT NULL THEN [
  (fresh)<-[:INTENDS]-()-[:INTENDS]->(later)
  WHERE later.slot = fresh.slot AND later.id > fresh.id AND @visible(later) | later
] ELSE [] END AS s
WITH DISTINCT s
ORDER BY s.id
RETURN collect([
  s.id, @micros(s.at),
  @micros(s.due), s.utc_offset,
  head([(person)-[:BELIEVES|DESIRES|INTENDS]->(s) | [person.id, person.name]]),
  head([(s)-[:ABOUT]->(person) | [person.id, person.name]]),
  s.kind, s.subject, s.key, s.value, s.basis, s.confidence, s.quote,
  coalesce(head([(s)-[:EVIDENCE]->(m) | m.heard_in]), s.audience),
  head([(s)-[:EVIDENCE]->(m) | [m.room, m.message_id]])
]) AS statements
