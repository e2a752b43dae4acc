// The claims whose audience has just grown: those that follow the message $memory when it is
// shared, or those that a grant of history in $roster reaches. They come in the order of the calls.
// Example: {memory: '9f…', roster: null}
CALL () {
  MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $memory})
  MATCH (claim:Claim {reach: 'message'})-[:EVIDENCE]->(memory)
  RETURN claim, memory
  UNION
  MATCH (claim:Claim {tenant: $tenant, agent: $agent, roster: $roster})
  USING INDEX claim:Claim(tenant, agent, roster)
  MATCH (claim)-[:EVIDENCE]->(memory)
  RETURN claim, memory
}
WITH memory, claim
ORDER BY claim.how, claim.position
WITH memory, collect(properties(claim)) AS claims
RETURN memory.room AS room, memory.message_id AS message, claims
ORDER BY memory.seq
