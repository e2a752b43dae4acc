// Takes a profile for an LLM to read, if it is still due and no other worker has it, and gives its
// last $count texts, oldest first. A lease runs by the wall clock.
// Example: {id: '9f…:3c…', lease: 'a1…', seconds: 600, least: 5, read_before: 1772442000.0,
//           count: 40}
// Unfiltered: a profile is written from the signals of its own audience.
MATCH (p:Profile {tenant: $tenant, agent: $agent, id: $id})
WHERE p.unread >= $least AND coalesce(p.read_at.epochSeconds <= $read_before, true)
  AND (p.lease IS NULL OR p.leased_until < datetime())
MATCH (p)-[:PROFILES]->(person)
SET p.lease = $lease, p.leased_until = datetime() + duration({seconds: $seconds})
RETURN person.name AS name, p.unread AS unread, p {.summary, .style, .topics} AS earlier,
  reverse(COLLECT {
    MATCH (s)-[:COUNTED_IN]->(p)
    WITH s
    ORDER BY s.id DESC
    LIMIT $count
    RETURN left(coalesce(s.text, head([(s)-[:EVIDENCE]->(m) | @shown(m)]), ''), 500)
  }) AS texts
