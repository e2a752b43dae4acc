// Takes messages of one room and audience out of the LLM's queue, into a batch that is ready after
// $wait seconds. If $halved, the error was that of a batch twice the size.
// Example: {id: '9f…', memories: ['3c…'], attempts: 0, error: null, wait: 0, halved: null}
UNWIND $memories AS id
MATCH (m:Memory {tenant: $tenant, agent: $agent, id: id})
REMOVE m.unread_by
WITH collect(m) AS messages, min(m.seq) AS seq
CREATE (batch:Batch {
  tenant: $tenant, agent: $agent, id: $id, room: messages[0].room, audience: messages[0].heard_in,
  seq: seq, attempts: $attempts, error: $error, retry_at: datetime() + duration({seconds: $wait}),
  halved: $halved, failed_at: CASE WHEN $error IS NOT NULL THEN datetime() END
})
FOREACH (m IN messages | CREATE (batch)-[:HOLDS]->(m))
