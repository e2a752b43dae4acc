// The signals that are of or about a person, and those with text of their own or in $audiences, as
// [id, text]. The text is null for one that is to go whatever it says.
// Example: {id: 'ana', audiences: []}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
CALL (person) {
  MATCH (s:Signal)-[:ABOUT|BELIEVES|DESIRES|INTENDS]-(person)
  RETURN s, null AS text
  UNION ALL
  MATCH (s)-[:COUNTED_IN]->()-[:PROFILES]->(person)
  RETURN s, null AS text
  UNION ALL
  MATCH (s:Signal {tenant: $tenant, agent: $agent}) USING INDEX SEEK s:Signal(tenant, agent, id)
  WHERE s.id IS NOT NULL
  WITH s, [part IN [s.text, s.topic, s.cause, s.subject, s.key, s.value, s.quote]
    + coalesce(s.topics, []) WHERE part IS :: STRING NOT NULL] AS parts
  WHERE parts <> [] OR s.audience IN $audiences
  RETURN s, CASE WHEN s.audience IN $audiences THEN null
    ELSE reduce(text = '', part IN parts | text + part + '. ') END AS text
}
RETURN collect([s.id, text]) AS signals
