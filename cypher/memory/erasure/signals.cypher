// The signals that erasing a person may delete, as [id, text fields]. The fields are null for a
// signal that goes whatever it says: one of or about the person, or in $audiences.
// Example: {id: 'ana', audiences: []}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
CALL (person) {
  MATCH (s:Signal)-[:ABOUT|BELIEVES|DESIRES|INTENDS]-(person)
  RETURN s, null AS fields
  UNION ALL
  MATCH (s)-[:COUNTED_IN]->()-[:PROFILES]->(person)
  RETURN s, null AS fields
  UNION ALL
  MATCH (s:Signal {tenant: $tenant, agent: $agent}) USING INDEX SEEK s:Signal(tenant, agent, id)
  WHERE s.id IS NOT NULL
  WITH s, [field IN @text_of(s, Signal) WHERE field IS NOT NULL] AS fields
  WHERE fields <> [] OR s.audience IN $audiences
  RETURN s, CASE WHEN s.audience IN $audiences THEN null ELSE fields END AS fields
}
RETURN collect([s.id, fields]) AS signals
