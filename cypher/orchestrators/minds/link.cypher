// Takes up to $limit new statements, and points each at the one before it on the same matter, if
// that had another value and is its holder's own or, like it, was stated as a fact. The edge is for
// people who browse the graph. An LLM says itself what its facts revise.
// Example: {limit: 2000}
// Unfiltered: upkeep of the whole brain, which gives no text to a prompt.
MATCH (s:Signal {tenant: $tenant, agent: $agent, waiting: 'mental_model'})
USING INDEX SEEK s:Signal(tenant, agent, waiting, id)
WHERE s.id IS NOT NULL
WITH s
LIMIT $limit
SET s.waiting = null
WITH s, @holder_of(s) AS holder
WITH s, holder, CASE WHEN s.subject IS NULL THEN coalesce(@subject_of(s), holder) END AS about
WITH s, head(COLLECT {
  MATCH (earlier:Signal {tenant: $tenant, agent: $agent, slot: s.slot})
  USING INDEX SEEK earlier:Signal(tenant, agent, slot, id)
  WHERE earlier.id < s.id AND s.text IS NULL AND s.basis <> 'relayed'
    AND (about IS NULL OR about = coalesce(@subject_of(earlier), @holder_of(earlier)))
    AND (holder = @holder_of(earlier)
      OR s.kind = 'belief' AND all(b IN [s.basis, earlier.basis] WHERE b IN ['fact', 'news']))
  RETURN earlier
  ORDER BY earlier.tenant DESC, earlier.agent DESC, earlier.slot DESC, earlier.id DESC
  LIMIT 1
}) AS earlier
WITH s, CASE WHEN earlier.value <> s.value THEN earlier END AS revised
FOREACH (_ IN CASE WHEN revised IS NOT NULL THEN [1] END | CREATE (s)-[:REVISES]->(revised))
RETURN count(s) AS statements, count(revised) AS revisions
