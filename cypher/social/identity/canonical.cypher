// For each of $ids that is in the graph, the id of the person whom it now stands for.
// Example: {ids: ['ana@discord']}
UNWIND $ids AS id
MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
RETURN collect([id, @kept(given).id]) AS ids
