// Moves the edges of those of $ids that are merged to the person kept. A moved edge remembers its
// first ends in `start_as` and `end_as`. Returns the pairs whose dyads are to be drawn again.
// Example: {ids: ['ana@discord']}
UNWIND $ids AS id
MATCH (other:Person {tenant: $tenant, agent: $agent, id: id})
MATCH (other)-[:MERGED_INTO]->(keep)
CALL (other, keep) {
  MATCH (other)-[old:!MERGED_INTO]->(target)
  WITH old, target, type(old) AS type, properties(old) AS kept
  DELETE old
  CREATE (keep)-[moved:$(type)]->(target)
  SET moved = kept, moved.start_as = @start_id(kept, other)
}
CALL (other, keep) {
  MATCH (source)-[old:!BETWEEN]->(other)
  WITH old, source, type(old) AS type, properties(old) AS kept
  DELETE old
  CREATE (source)-[moved:$(type)]->(keep)
  SET moved = kept, moved.end_as = @end_id(kept, other)
}
MATCH (other)<-[:BETWEEN]-(dyad)-[:BETWEEN]->(peer)
WITH dyad, [keep.id, @kept(peer).id] AS pair
WITH collect(DISTINCT dyad) AS dyads, collect(DISTINCT pair) AS pairs
FOREACH (dyad IN dyads | DETACH DELETE dyad)
RETURN pairs
