// The memories among $ids that are not forgotten, with the first $longest characters of each.
// Example: {ids: ['9f…'], longest: 2000}
// Unfiltered: each memory comes with its audience, and callers work on one audience at a time.
UNWIND $ids AS id
MATCH (m:Memory {tenant: $tenant, agent: $agent, id: id})
WHERE m.forgotten IS NULL
OPTIONAL MATCH (speaker)-[said:SAID]->(m)
WITH m, speaker, said, m.pinned IS NOT NULL OR EXISTS {
  (claim:Claim)-[:EVIDENCE]->(m) WHERE claim.edge IS NOT NULL
} AS stays
RETURN collect(m {
  .room, .kind, .audience, .at, .utc_offset, .importance, .uses,
  node: m.id, id: m.message_id, text: left(@shown(m), $longest), stays: stays,
  speaker: @start_id(said, speaker), name: speaker.name
}) AS memories
