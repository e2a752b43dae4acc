// Reserves the ready batch that has failed least, for $seconds of the wall clock, and gives its
// messages in the order of their times. Those in $tried are passed over. A lease that ran out
// counts as an attempt.
// Example: {tried: [], lease: '7a…', seconds: 600}
MATCH (batch:Batch {tenant: $tenant, agent: $agent})
USING INDEX SEEK batch:Batch(tenant, agent, id)
WHERE batch.id IS NOT NULL AND batch.retry_at <= datetime() AND NOT batch.id IN $tried
WITH batch
ORDER BY batch.attempts, batch.seq
LIMIT 1
SET batch.attempts = batch.attempts + size([last IN [batch.lease] WHERE last IS NOT NULL])
SET batch.lease = $lease, batch.retry_at = datetime() + duration({seconds: $seconds})
RETURN batch.id AS id, batch.lease AS lease, batch.room AS room, batch.audience AS audience,
  batch.attempts AS attempts, batch.error AS error, batch.halved AS halved,
  COLLECT {
    MATCH (batch)-[:HOLDS]->(m)
    OPTIONAL MATCH (speaker)-[:SAID]->(m)
    RETURN {
      node: m.id, id: m.message_id, text: @shown(m), speaker: speaker.id, name: speaker.name,
      at: m.at, utc_offset: m.utc_offset, seq: m.seq,
      corrected: EXISTS { ({retracted: true})-[:EVIDENCE]->(m) }
    }
    ORDER BY m.at, m.seq
  } AS messages
