// The people to draw in a network: those $present, the agent, and whoever has a visible tie. The
// operator sees everybody. Merged ids and the nameless seats of erased people are left out.
// Example: {audiences: ['everyone'], present: ['ana']}
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL AND person.name <> '' AND NOT EXISTS { (person)-[:MERGED_INTO]->() }
WITH person, EXISTS {
  (person)-[tie:TALKS_TO|TALKS_ABOUT|RELATED|RATED]-()
  WHERE @visible(tie)
} AS is_tied
WHERE @is_operator() OR is_tied OR person:Agent
  OR any(id IN [(same)-[:MERGED_INTO*0..1]->(person) | same.id] WHERE id IN $present)
WITH person, is_tied
ORDER BY person.id
RETURN collect([person.id, person.name, is_tied]) AS people
