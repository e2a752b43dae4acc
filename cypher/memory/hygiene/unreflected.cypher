// The audiences with at least $least messages and notes past the cursor of $by, 'rules' or 'llm':
// those as [id, seq], and the ids of the $window before them. Audiences whose calls fail come last.
// Memories written during this read are left out, so that no cursor skips one that was not seen.
// Example: {by: 'rules', least: 1, window: 500}
// Unfiltered: it gives ids, grouped by audience.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
WITH max(brain.seq) AS head
MATCH (audience:Audience {tenant: $tenant, agent: $agent})
USING INDEX SEEK audience:Audience(tenant, agent, id)
WHERE audience.id IS NOT NULL
WITH head, audience,
  coalesce(CASE $by WHEN 'llm' THEN audience.llm_reflected ELSE audience.reflected END, 0) AS cursor
CALL (head, audience, cursor) {
  MATCH (m)-[:VISIBLE_TO]->(audience)
  WHERE m.seq <= head AND m.forgotten IS NULL AND m.kind IN ['message', 'note']
  WITH m
  ORDER BY m.seq
  RETURN collect(CASE WHEN m.seq > cursor THEN [m.id, m.seq] END) AS new,
    collect(CASE WHEN m.seq <= cursor THEN m.id END) AS earlier
}
WITH audience, cursor, new, earlier
WHERE size(new) >= $least
RETURN audience.id AS audience, cursor, new, reverse(reverse(earlier)[..$window]) AS earlier,
  coalesce(audience.llm_failures, 0) AS failures
ORDER BY CASE $by WHEN 'llm' THEN failures ELSE 0 END, new[0][1]
