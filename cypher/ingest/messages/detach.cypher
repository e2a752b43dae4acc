// Deletes the summaries and reflections made from some memories, takes the memories out of the
// LLM's batches, and gives what else rests on them: their claims and signals, and whom they tie.
// Example: {ids: ['9f…'], keep_retracted: false}
UNWIND $ids AS id
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
WITH collect(memory) AS memories
CALL (memories) {
  UNWIND memories AS memory
  MATCH (made:Memory|Reflection)-[:EVIDENCE*1..3]->(memory)
  DETACH DELETE made
}
CALL (memories) {
  // A worker that is reading the batch loses its lease, so it cannot write what it has read.
  UNWIND memories AS memory
  MATCH (batch)-[held:HOLDS]->(memory)
  DELETE held
  SET batch.lease = null, batch.error = null, batch.retry_at = datetime()
  WITH DISTINCT batch
  WHERE NOT EXISTS { (batch)-[:HOLDS]->() }
  DELETE batch
}
CALL (memories) {
  // A relative whom one of these messages named is without a name again.
  UNWIND memories AS memory
  MATCH (memory)<-[:EVIDENCE]-(name:Name)-[:NAMES]->(relative)
  DETACH DELETE name
  WITH DISTINCT relative
  WHERE NOT relative.declared
  SET relative.name = coalesce(relative.unnamed_as, relative.name), relative.unnamed_as = null
}
CALL (memories) {
  // The facts that only drew on these messages go too, so the LLM reads their own messages again.
  UNWIND memories AS memory
  MATCH (memory)<-[:EVIDENCE {context: true}]-(fact:Signal)
  WITH DISTINCT @message_of(fact) AS quoted
  WHERE quoted.forgotten IS NULL AND NOT EXISTS { ()-[:HOLDS]->(quoted) }
  MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
  SET quoted.unread_by = 'llm', brain.llm_due_at = datetime('0001-01-01T00:00Z')
}
RETURN COLLECT {
  UNWIND memories AS memory
  MATCH (claim:Claim)-[:EVIDENCE]->(memory)
  WHERE NOT ($keep_retracted AND claim.retracted IS NOT NULL)
  RETURN claim.id
} AS claims, COLLECT {
  UNWIND memories AS memory
  MATCH (signal:Signal)-[:EVIDENCE]->(memory)
  RETURN DISTINCT signal.id
} AS signals, COLLECT {
  UNWIND memories AS memory
  MATCH (memory)-[:ADDRESSED|MENTIONS]->(person)
  RETURN DISTINCT [head([(speaker)-[:SAID]->(memory) | speaker.id]), person.id]
} AS pairs
