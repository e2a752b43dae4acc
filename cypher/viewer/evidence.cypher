// The visible ones among some messages, by their nodes' ids.
// Example: {ids: ['9f…'], audiences: ['everyone']}
UNWIND $ids AS id
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
WHERE @visible(memory)
RETURN id AS id, left(memory.text, 400) AS text, memory.at AS at,
  head([(speaker)-[:SAID]->(memory) | speaker.id]) AS speaker
