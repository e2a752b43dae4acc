// Up to $count of the nodes of $audiences other than memories, as [label, id, element id].
// Example: {audiences: ['9f…'], count: 1000}
CALL () {
  @union(with_one_audience)
  MATCH (n:<Label> {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:<Label>(tenant, agent, id)
  WHERE n.id IS NOT NULL AND n.audience IN $audiences
  RETURN n, '<Label>' AS label
  @end
}
WITH n, label
LIMIT $count
RETURN collect([label, n.id, elementId(n)]) AS nodes
