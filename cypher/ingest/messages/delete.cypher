// Deletes memories with the requests that they make, and takes them and their speakers out of their situations.
// Example: {ids: ['9f…']}
UNWIND $ids AS id
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
WITH collect(memory) AS memories
@leave_situations(memories)
CALL (memories) {
  UNWIND memories AS memory
  MATCH (request:Request)-[:EVIDENCE]->(memory)
  DETACH DELETE request
}
FOREACH (memory IN memories | DETACH DELETE memory)
