// Keeps each type that an LLM saw with the message that it quoted, and names their situation by it.
// Example: {seen: [{memory: '9f…', type: 'planning', confidence: 0.8, role: 'organiser'}]}
// Unfiltered: it only writes.
UNWIND $seen AS seen
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: seen.memory})
MATCH (memory)-[:PART_OF]->(situation)
SET memory.read_as = seen.type, memory.certainty = seen.confidence,
  situation += seen {.type, .confidence, .role}
