// The profiles that have $least unread signals and were last read before $read_before, in epoch
// seconds. Those with the most come first.
// Example: {least: 5, read_before: 1772442000.0}
// Unfiltered: it gives the ids of the profiles to work on.
MATCH (p:Profile {tenant: $tenant, agent: $agent}) USING INDEX SEEK p:Profile(tenant, agent, id)
WHERE p.id IS NOT NULL AND p.unread >= $least AND p.texts > 0
  AND coalesce(p.read_at.epochSeconds <= $read_before, true)
WITH p
ORDER BY p.unread DESC, p.id
RETURN collect(p.id) AS ids
