// The stays of $people that ended only because of a merge, as [room, id, last epoch], if no id that
// they are still merged with has left that room in its own right at that time. Clears their marks.
// Example: {people: ['sam1', 'sam2']}
UNWIND $people AS id
MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})-[stay:MEMBER_OF]->(room)
WHERE stay.carried_out AND NOT EXISTS {
  (person)-[own:MEMBER_OF {last_epoch: stay.last_epoch}]->(room) WHERE own.carried_out IS NULL
}
WITH collect([room.id, @start_id(stay, person), stay.last_epoch]) AS rows, collect(stay) AS stays
FOREACH (stay IN stays | REMOVE stay.carried_out)
RETURN rows
