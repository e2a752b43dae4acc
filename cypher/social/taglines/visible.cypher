// For each of $people, the visible tagline with the most evidence, and the newest visible status
// under $age seconds old. A tagline is skipped if it was made from a role that those present know
// to have ended.
// Example: {people: ['ana'], audiences: ['everyone'], now: datetime(), age: 259200}
// Unfiltered (role): the roles that a visible tagline was made from.
WITH datetime($now) AS now, datetime($now) - duration({seconds: $age}) AS since
UNWIND $people AS id
MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
MATCH (tagline)-[:DESCRIBES]->(person)
WHERE @visible(tagline) AND (tagline.roles = [] OR NOT EXISTS {
  (person)-[role:RELATED]-(other)
  WHERE role.id IN tagline.roles AND (role.until <= now OR EXISTS {
    (person)-[later:RELATED {bond: role.bond}]-(other)
    WHERE @visible(later) AND later.id <> role.id
      AND [later.at, later.seq] >= [role.at, role.seq] AND coalesce(later.since <= now, true)
      AND (later.until <= now OR NOT later.kind IN [role.kind, role.inverse])
  })
})
WITH id,
  max(CASE WHEN tagline.stable_tagline IS NOT NULL
    THEN [tagline.evidence, tagline.seq, tagline.stable_tagline] END)[2] AS stable,
  max(CASE WHEN tagline.status_at > since THEN [tagline.status_at, tagline.current_status] END)[1]
    AS status
RETURN collect([id, stable, status]) AS taglines
