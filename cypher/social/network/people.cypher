// The people of a picture of the brain: those $present, the agent, and whoever has a tie that
// $audiences know of. Null $audiences see everybody. Seats and merged ids are nobody.
// Example: {audiences: ['everyone'], present: ['ana']}
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL AND person.name <> '' AND NOT EXISTS { (person)-[:MERGED_INTO]->() }
WITH person, EXISTS {
  (person)-[tie:TALKS_TO|TALKS_ABOUT|RELATED|RATED]-()
  WHERE $audiences IS NULL OR tie.audience IN $audiences
} AS is_tied
WHERE $audiences IS NULL OR is_tied OR person:Agent
  OR any(id IN [(same)-[:MERGED_INTO*0..1]->(person) | same.id] WHERE id IN $present)
WITH person, is_tied
ORDER BY person.id
RETURN collect([person.id, person.name, is_tied]) AS people
