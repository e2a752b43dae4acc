// The taglines $ids or, with none given, up to $limit of those that are due by $now.
// Example: {ids: [], now: datetime(), limit: 20}
// Unfiltered: each tagline is refreshed from what its own audience may see.
CALL () {
  UNWIND $ids AS id
  MATCH (tagline:Tagline {tenant: $tenant, agent: $agent, id: id})
  RETURN tagline
  UNION
  MATCH (tagline:Tagline {tenant: $tenant, agent: $agent})
  USING INDEX SEEK tagline:Tagline(tenant, agent, due_at)
  WHERE tagline.due_at <= datetime($now)
  RETURN tagline
  ORDER BY tagline.tenant, tagline.agent, tagline.due_at
  LIMIT $limit
}
MATCH (tagline)-[:DESCRIBES]->(person)
RETURN collect(tagline {
  .id, .audience, .stable_tagline, .current_status, .status_at, .by, .roles, .layer, .evidence,
  .messages, .urgent, .refreshed_at, .prose_at, person: person.id, name: person.name
}) AS taglines
