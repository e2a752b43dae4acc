// The names of the people whom $ids stand for, as [id, name].
// Example: {ids: ['ana']}
UNWIND $ids AS id
MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
RETURN collect([id, @kept(given).name]) AS names
