// Everybody but the agent, with their names and what would tell two of them apart.
// Unfiltered: `duplicates` is the operator's.
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL AND NOT person:Agent AND NOT EXISTS { (person)-[:MERGED_INTO]->() }
RETURN person.id AS id, person.gender AS gender,
  COLLECT {
    MATCH (person)<-[:MERGED_INTO*0..1]-(same)
    UNWIND [same.name] + same.aliases AS name
    RETURN DISTINCT name
  } AS names,
  COLLECT { MATCH (person)-[:TALKS_TO|RELATED|RATED]-(other) RETURN DISTINCT other.id } AS tied
ORDER BY id
