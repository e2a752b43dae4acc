// Adds to a memory's uses, and sets its importance and pin unless they are null. A forgotten one is
// left as it is. No row if there is none.
// Example: {id: '9f…', uses: 1, importance: null, pinned: true}
// Unfiltered: it only writes.
MATCH (m:Memory {tenant: $tenant, agent: $agent, id: $id})
FOREACH (_ IN CASE WHEN m.forgotten IS NULL THEN [1] ELSE [] END |
  SET m.uses = m.uses + $uses, m.importance = coalesce($importance, m.importance),
    m.importance_given = CASE WHEN $importance IS NULL THEN m.importance_given ELSE true END,
    m.pinned = CASE WHEN coalesce($pinned, m.pinned) THEN true END
)
RETURN m.forgotten IS NULL AS is_live
