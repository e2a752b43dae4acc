// Every id that stands for the same person as one of $ids.
// Example: {ids: ['ana']}
UNWIND $ids AS id
MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
MATCH (given)-[:MERGED_INTO*0..2]-(same)
RETURN collect(DISTINCT same.id) AS ids
