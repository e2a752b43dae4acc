// The next $count nodes of one $label after the id $after, as [id, element id, text fields,
// audience, whether it rests on a message]. A claim that supports a role or rating has no fields
// here: it is deleted with that edge, if the edge is the person's.
// Example: {label: 'Hint', after: '', count: 1000}
CALL () {
  MATCH (n:Signal {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Signal(tenant, agent, id)
  WHERE $label = 'Signal' AND n.id > $after
  RETURN n, @text_of(n, Signal) AS fields
  ORDER BY n.tenant, n.agent, n.id LIMIT $count
  UNION ALL
  MATCH (n:Claim {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Claim(tenant, agent, id)
  WHERE $label = 'Claim' AND n.id > $after
  RETURN n, CASE WHEN n.edge IS NULL THEN @text_of(n, Claim) ELSE [] END AS fields
  ORDER BY n.tenant, n.agent, n.id LIMIT $count
  UNION ALL
  MATCH (n:Profile {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Profile(tenant, agent, id)
  WHERE $label = 'Profile' AND n.id > $after
  RETURN n, @text_of(n, Profile) AS fields
  ORDER BY n.tenant, n.agent, n.id LIMIT $count
  UNION ALL
  @union(erased_by_text)
  MATCH (n:<Label> {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:<Label>(tenant, agent, id)
  WHERE $label = '<Label>' AND n.id > $after
  RETURN n, @text_of(n, <Label>) AS fields
  ORDER BY n.tenant, n.agent, n.id LIMIT $count
  @end
}
RETURN collect([n.id, elementId(n), fields, n.audience, EXISTS { (n)-[:EVIDENCE]->() }]) AS page
