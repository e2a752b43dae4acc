// What a person is called, under any of their ids.
// Example: {id: 'ana'}
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $id})
MATCH (given)-[:MERGED_INTO*0..2]-(same)
UNWIND [same.name] + same.aliases AS spelling
RETURN collect(DISTINCT spelling) AS spellings
