// Every text beside memories that could hold a name, as [label, id, text, audience]. A claim that
// supports an edge is known to be about that edge's people.
CALL () {
  MATCH (n:Claim {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Claim(tenant, agent, id)
  WHERE n.id IS NOT NULL AND n.edge IS NULL
  RETURN n, n.holder[1] + '. ' + n.of[1] + '. ' + n.quote AS text
  UNION ALL
  MATCH (n:Hint {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Hint(tenant, agent, id)
  WHERE n.id IS NOT NULL
  RETURN n, n.topic AS text
  UNION ALL
  MATCH (n:Tagline {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Tagline(tenant, agent, id)
  WHERE n.id IS NOT NULL
  RETURN n, coalesce(n.stable_tagline, '') + ' ' + coalesce(n.current_status, '') AS text
  UNION ALL
  MATCH (n:Reflection {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Reflection(tenant, agent, id)
  WHERE n.id IS NOT NULL
  RETURN n, n.text AS text
  UNION ALL
  MATCH (n:Profile {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Profile(tenant, agent, id)
  WHERE n.id IS NOT NULL AND coalesce(n.read_at, n.lease) IS NOT NULL
  RETURN n, reduce(text = coalesce(n.summary, ''),
    part IN coalesce(n.style, []) + coalesce(n.topics, []) | text + '. ' + part) AS text
}
RETURN collect([labels(n)[0], n.id, text, n.audience]) AS prose
