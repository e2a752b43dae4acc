// Claims whose people may be others now, by message and in the order of the calls: those that
// follow $memory when it is shared, those that a grant of history in $roster reaches, and those
// made for $audiences after $seq.
// Example: {memory: '9f…', roster: null, audiences: [], seq: 0}
CALL () {
  MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $memory})
  MATCH (claim:Claim {reach: 'message'})-[:EVIDENCE]->(memory)
  RETURN claim, memory
  UNION
  MATCH (claim:Claim {tenant: $tenant, agent: $agent, roster: $roster})
  USING INDEX SEEK claim:Claim(tenant, agent, roster)
  MATCH (claim)-[:EVIDENCE]->(memory)
  RETURN claim, memory
  UNION
  UNWIND [ids IN [$audiences] WHERE ids <> []] AS ids
  MATCH (claim:Claim {tenant: $tenant, agent: $agent})
  USING INDEX SEEK claim:Claim(tenant, agent, id)
  WHERE claim.id IS NOT NULL AND claim.audience IN ids AND claim.holder[0] <> 'addressee'
  MATCH (claim)-[:EVIDENCE]->(memory)
  WHERE memory.seq > $seq OR claim.how = 'llm'
  RETURN claim, memory
}
WITH memory, claim
WHERE claim.retracted IS NULL
WITH memory, claim
ORDER BY claim.how DESC, claim.position
WITH memory, collect(properties(claim)) AS claims
RETURN memory.room AS room, memory.message_id AS message, claims
ORDER BY memory.seq
