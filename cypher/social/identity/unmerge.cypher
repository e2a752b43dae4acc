// Gives $other back the edges that came under its id, or under one that was merged into it first.
// Returns the pairs whose dyads are to be drawn again.
// Example: {other: 'ana@discord'}
// Unfiltered: it only writes.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (other:Person {tenant: $tenant, agent: $agent, id: $other})
MATCH (other)-[merged:MERGED_INTO]->(keep)
DELETE merged
SET brain.merges = brain.merges - 1
WITH other, keep
CALL (other, keep) {
  MATCH (earlier)-[old:MERGED_INTO]->(keep)
  UNWIND [i IN range(0, size(old.via) - 1) WHERE old.via[i] = other.id] AS i
  CREATE (earlier)-[:MERGED_INTO {via: old.via[..i], seq: old.seq}]->(other)
  DELETE old
  RETURN collect(earlier.id) + $other AS ids
}
CALL (other, keep, ids) {
  MATCH (keep)-[old]->(target)
  WHERE old.start_as IN ids
  WITH old, target, type(old) AS type, properties(old) AS kept
  DELETE old
  CREATE (other)-[moved:$(type)]->(target)
  SET moved = kept, moved.start_as = nullIf(kept.start_as, other.id)
}
CALL (other, keep, ids) {
  MATCH (source)-[old]->(keep)
  WHERE old.end_as IN ids
  WITH old, source, type(old) AS type, properties(old) AS kept
  DELETE old
  CREATE (source)-[moved:$(type)]->(other)
  SET moved = kept, moved.end_as = nullIf(kept.end_as, other.id)
}
MATCH (other)-[:TALKS_TO|TALKS_ABOUT|RELATED|RATED]-(peer)
RETURN collect(DISTINCT [other.id, peer.id]) + collect(DISTINCT [keep.id, peer.id]) AS pairs
