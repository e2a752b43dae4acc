// Up to $limit of this brain's nodes, in the order of the schema table, with their properties if
// $whole.
// Example: {limit: 1000, whole: true}
CALL () {
  @union(all)
  MATCH (n:<Label> {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:<Label>(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, '<Label>' AS label
  @end
}
RETURN elementId(n) AS element, label, n.id AS id,
  CASE WHEN $whole THEN properties(n) END AS properties
LIMIT $limit
