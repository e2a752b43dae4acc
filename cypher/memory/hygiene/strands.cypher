// The memories from $before (in epoch seconds) or earlier that may be merged, by audience, room and
// speaker, where any is not yet compared: those, and the last $window that are. Oldest first.
// A summary goes with its sources.
// Example: {before: 1772442000.0, window: 200, live: {belief: 1764442000.0}}
// Unfiltered: it gives ids, grouped by audience.
MATCH (m:Memory {tenant: $tenant, agent: $agent})
USING INDEX SEEK m:Memory(tenant, agent, id)
WHERE m.id IS NOT NULL AND m.forgotten IS NULL AND m.pinned IS NULL AND m.at.epochSeconds <= $before
  AND NOT EXISTS { (claim:Claim)-[:EVIDENCE]->(m) WHERE claim.edge IS NOT NULL }
  AND NOT EXISTS {
    (s:Signal)-[:EVIDENCE]->(m)
    WHERE s.fresh_at.epochSeconds > $live[s.kind] OR s.standing AND NOT EXISTS { ()-[:REVISES]->(s) }
  }
WITH m, CASE m.kind
  WHEN 'summary' THEN head([(m)-[:EVIDENCE]->(source) | source]) ELSE m
END AS origin
WITH m, origin.room AS room,
  head([(person)-[said:SAID]->(origin) | @start_id(said, person)]) AS speaker
ORDER BY m.at, m.seq
WITH m.audience AS audience, room, speaker,
  collect(CASE WHEN m.compared IS NULL THEN m.id END) AS new,
  collect(CASE WHEN m.compared THEN m.id END) AS earlier,
  min(CASE WHEN m.compared IS NULL THEN m.seq END) AS first
WHERE first IS NOT NULL
RETURN audience, new, reverse(reverse(earlier)[..$window]) AS earlier
ORDER BY first
