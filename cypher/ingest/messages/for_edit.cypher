// Whether the host gave a message its importance, whether it is forgotten, what it followed, and
// the claims that the host has retracted from it.
// Example: {id: '9f…'}
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $id})
RETURN memory.importance_given IS NOT NULL AS given, memory.forgotten IS NOT NULL AS forgotten,
  head([(memory)-[:AFTER]->(previous) | previous.message_id]) AS previous,
  [(claim:Claim {retracted: true})-[:EVIDENCE]->(memory) | [claim.quote, claim.role]] AS retracted
