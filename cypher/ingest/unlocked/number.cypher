// Puts the brain's latest sequence number wherever this statement has written $unknown for it.
// A signal's id ends in that number, padded to 12 digits, and 3 more digits.
// Example: {room: 'home', id: '9f…', unknown: 999999999999}
// Unfiltered: it only writes.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $id})
WITH brain.seq AS seq, memory
SET memory.seq = seq
FOREACH (room IN [(memory)-[:SAID_IN]->(r) WHERE r.answered_seq = $unknown | r] |
  SET room.answered_seq = seq)
FOREACH (signal IN [(s)-[:EVIDENCE]->(memory) | s] |
  SET signal.id = left(signal.id, size(signal.id) - 15) + right('00000000000' + seq, 12)
    + right(signal.id, 3))
WITH seq
CALL (seq) {
  @latest_initiatives(i, $room)
  WHERE i.seq = $unknown
  SET i.seq = seq
}
