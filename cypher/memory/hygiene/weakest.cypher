// What to forget, least retained first: the memories whose retention is under $below, and as many
// more as it takes to leave $most. Times are in seconds.
//
//   retention = 0.5 ^ (age / (half_life * (1 + uses) * 4 ^ (2 * importance - 1)))
//
// The evidence of an attitude that is fresher than $live gives for its kind stays.
// It counts and ranks in one pass, so that another worker's evictions cannot make it take too many.
// Example: {now: 1772442000.0, least_age: 604800.0, half_life: 7776000.0, below: 0.1, most: null,
//           spare: [], limit: 500, live: {belief: 1764442000.0}}
// Unfiltered: upkeep of the whole brain, which gives no text to a prompt.
MATCH (m:Memory {tenant: $tenant, agent: $agent})
USING INDEX SEEK m:Memory(tenant, agent, id)
WHERE m.id IS NOT NULL AND m.forgotten IS NULL
WITH m, $now - m.at.epochSeconds AS age
WITH m, CASE
  WHEN age >= $least_age AND m.pinned IS NULL AND NOT m.id IN $spare
    AND NOT EXISTS { (claim:Claim)-[:EVIDENCE]->(m) WHERE claim.edge IS NOT NULL }
    AND NOT EXISTS {
    (s:Signal)-[:EVIDENCE]->(m)
    WHERE s.fresh_at.epochSeconds > $live[s.kind] OR s.standing AND NOT EXISTS { ()-[:REVISES]->(s) }
  }
  THEN age / ($half_life * (1 + m.uses) * 4 ^ (2 * m.importance - 1))
END AS halvings
ORDER BY halvings DESC, m.seq
WITH coalesce(count(m) - $most, 0) AS excess,
  count(CASE WHEN 0.5 ^ halvings < $below THEN 1 END) AS faded,
  collect(CASE WHEN halvings IS NOT NULL THEN m END) AS ranked
RETURN [m IN ranked[..CASE WHEN excess > faded THEN excess ELSE faded END][..$limit] |
  m {.room, .importance, .uses, node: m.id, id: m.message_id}
] AS weakest
