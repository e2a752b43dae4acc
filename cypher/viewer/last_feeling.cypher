// When something last moved the agent's mood. A signal's id sorts by service, then time.
// Example: {}
// Unfiltered: it gives the operator a time.
MATCH (s:Signal {tenant: $tenant, agent: $agent}) USING INDEX SEEK s:Signal(tenant, agent, id)
WHERE s.id > 'mood:' AND s.id < 'mood;'
RETURN s.at AS at
ORDER BY s.tenant DESC, s.agent DESC, s.id DESC
LIMIT 1
