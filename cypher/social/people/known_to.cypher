// Which of $candidates all of $listeners know of: by a role or rating in $audiences, from a public
// room, or from a room that they are all in (or were, when the candidate left it).
// Null $listeners are the public.
// Example: {candidates: ['ben'], listeners: ['ana'], audiences: ['everyone']}
WITH COLLECT {
  UNWIND $listeners AS id
  MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
  RETURN coalesce(head([(given)-[:MERGED_INTO]->(kept) | kept]), given)
} AS listeners
UNWIND $candidates AS id
MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
WHERE EXISTS { (person)-[said:RELATED|RATED]-() WHERE said.audience IN $audiences }
  OR EXISTS {
    MATCH (person)-[theirs:MEMBER_OF]->(room)
    WITH room, coalesce(theirs.last_epoch, room.epoch) AS epoch
    WHERE room.public OR size(listeners) = size($listeners) AND all(listener IN listeners WHERE EXISTS {
      (listener)-[stay:MEMBER_OF]->(room)
      WHERE stay.first_epoch <= epoch <= coalesce(stay.last_epoch, epoch)
    })
    RETURN room
  }
RETURN collect(id) AS known
