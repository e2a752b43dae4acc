// What a message's links and signals rested on beside its text.
// Example: {id: '9f…', follow_seconds: 600}
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $id})
RETURN memory.importance_given IS NOT NULL AS given, memory.forgotten IS NOT NULL AS forgotten,
  head([(memory)-[:AFTER]->(previous)<-[said:SAID]-(speaker)
    WHERE memory.at <= previous.at + duration({seconds: $follow_seconds})
    | coalesce(said.start_as, speaker.id)]) AS followed,
  head([(memory)-[:AFTER]->(previous) | previous.message_id]) AS previous
