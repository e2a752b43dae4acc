// The last $count signals that moved the agent's mood. A signal's id sorts by service, then time.
// Example: {count: 1}
// Unfiltered: it gives the operator times and ids.
MATCH (s:Signal {tenant: $tenant, agent: $agent}) USING INDEX SEEK s:Signal(tenant, agent, id)
WHERE s.id > 'mood:' AND s.id < 'mood;'
RETURN s.id AS id, s.at AS at
ORDER BY s.tenant DESC, s.agent DESC, s.id DESC
LIMIT $count
