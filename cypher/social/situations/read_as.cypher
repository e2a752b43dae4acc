// Keeps the type that an LLM saw with the message that it quoted, and names their situation by it.
// Example: {memory: '9f…', type: 'planning', confidence: 0.8, role: 'organiser'}
// Unfiltered: it only writes.
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $memory})
MATCH (memory)-[:PART_OF]->(situation)
SET memory.read_as = $type, memory.certainty = $confidence,
  situation.type = $type, situation.confidence = $confidence, situation.role = $role
