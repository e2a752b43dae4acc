// The $count visible beliefs, desires and intentions with the latest `fresh_at`, the $count latest
// that stand until contradicted, and all those of $holder, oldest first.
// Example: {audiences: ['everyone'], holder: null, count: 80}
// Unfiltered (s): $holder is given only for the operator, who sees all that a person has said.
CALL () {
  CALL () {
    @each_audience(audience)
    CALL (audience) {
      MATCH (fresh:Signal {tenant: $tenant, agent: $agent, audience: audience})
      USING INDEX SEEK fresh:Signal(tenant, agent, audience, fresh_at, id)
      WHERE fresh.fresh_at IS NOT NULL AND fresh.id IS NOT NULL
      RETURN fresh AS s
      ORDER BY fresh.tenant DESC, fresh.agent DESC, fresh.audience DESC, fresh.fresh_at DESC, fresh.id DESC
      LIMIT $count
    }
    RETURN s
    UNION
    MATCH (holder:Person {tenant: $tenant, agent: $agent, id: $holder})
    MATCH (holder)-[:BELIEVES|DESIRES|INTENDS]->(s)
    RETURN s
  }
  RETURN s
  ORDER BY s.fresh_at DESC, s.id DESC
  LIMIT $count
  UNION
  @each_audience(audience)
  MATCH (standing:Signal {tenant: $tenant, agent: $agent, audience: audience, standing: true})
  USING INDEX SEEK standing:Signal(tenant, agent, audience, standing, id)
  WHERE standing.id IS NOT NULL
  RETURN standing AS s
  ORDER BY s.id DESC
  LIMIT $count
}
WITH collect(s) AS found
WITH found, CASE WHEN size(found) < $count THEN [] ELSE found END AS cut_short
WITH found, @later_words(cut_short) AS later
UNWIND found + later AS s
WITH DISTINCT s
WHERE NOT @is_replaced(s)
WITH s
ORDER BY s.id
RETURN collect(@fact_row(s)) AS statements
