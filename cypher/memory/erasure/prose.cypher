// The nodes other than memories and signals whose text could name somebody, as [label, id, text
// fields, audience]. A claim that supports a role or rating is left out: it is deleted with that
// edge, if the edge is the person's. So is a profile that no LLM has read, which has no text.
CALL () {
  MATCH (n:Claim {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Claim(tenant, agent, id)
  WHERE n.id IS NOT NULL AND n.edge IS NULL
  RETURN n, 'Claim' AS label, @text_of(n, Claim) AS fields
  UNION ALL
  MATCH (n:Profile {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Profile(tenant, agent, id)
  WHERE n.id IS NOT NULL AND coalesce(n.read_at, n.lease) IS NOT NULL
  RETURN n, 'Profile' AS label, @text_of(n, Profile) AS fields
  UNION ALL
  @union(erased_by_text)
  MATCH (n:<Label> {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:<Label>(tenant, agent, id)
  WHERE n.id IS NOT NULL
  RETURN n, '<Label>' AS label, @text_of(n, <Label>) AS fields
  @end
}
RETURN collect([label, n.id, fields, n.audience]) AS prose
