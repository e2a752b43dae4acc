// Those of $matters that have been raised in any room, are under a lease, or have had $attempts.
// Example: {matters: ['9f…'], now: datetime(), attempts: 3}
UNWIND $matters AS matter
MATCH (i:Initiative {tenant: $tenant, agent: $agent})
USING INDEX SEEK i:Initiative(tenant, agent, id)
WHERE i.id STARTS WITH matter
WITH matter, count(i) AS attempts, max(i.state = 'sent' OR datetime($now) < i.until) AS is_taken
WHERE is_taken OR attempts >= $attempts
RETURN collect(matter) AS spent
