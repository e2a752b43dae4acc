// Deletes a role or rating. If it was read from messages, so go the pair's other such readings, and
// their claims are marked so that they are not read again. Returns what went, as [id, a, b].
// Example: {id: '9f…', only_these_words: false}
// Unfiltered: it only writes.
CALL () {
  MATCH (a)-[said:RELATED {tenant: $tenant, agent: $agent, id: $id}]->(b)
  USING INDEX SEEK said:RELATED(tenant, agent, id)
  RETURN a, said, b
  UNION
  MATCH (a)-[said:RATED {tenant: $tenant, agent: $agent, id: $id}]->(b)
  USING INDEX SEEK said:RATED(tenant, agent, id)
  RETURN a, said, b
}
MATCH (a)-[same:RELATED|RATED]-(b)
WHERE CASE WHEN $only_these_words THEN @same_words(same, said) ELSE @same_reading(same, said) END
WITH DISTINCT same, same.id AS id, a, b
CALL (id) {
  MATCH (claim:Claim {tenant: $tenant, agent: $agent, edge: id})
  USING INDEX SEEK claim:Claim(tenant, agent, edge)
  SET claim.retracted = true, claim.edge = null, claim.roster = null
}
DELETE same
RETURN collect([id, a.id, b.id]) AS gone
