// Which of $people keep some of a room's past out of its prompts, whispers aside.
// $audiences are the visible ones, and $roster is the room whose member list it uses.
// Example: {room: 'home', roster: 'home', people: ['kate'], audiences: ['everyone']}
MATCH (roster:Room {tenant: $tenant, agent: $agent, id: $roster})
WITH roster, COLLECT {
  MATCH (audience:Audience)-[:OF]->(roster)
  WHERE NOT audience.id IN $audiences AND EXISTS {
    MATCH (memory:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: audience.id})
    USING INDEX memory:Memory(tenant, agent, room, heard_in, at, seq)
    WHERE memory.at IS NOT NULL AND memory.seq IS NOT NULL AND NOT memory.audience IN $audiences
  }
  RETURN audience
} AS hidden
UNWIND $people AS id
OPTIONAL MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
WITH id, person, hidden, [(person)-[stay:MEMBER_OF]->(roster) | stay] AS stays
WHERE any(audience IN hidden WHERE NOT EXISTS { (person)-[:IN]->(audience) } AND none(
  stay IN coalesce(stays, []) WHERE audience.epoch <= coalesce(stay.last_epoch, audience.epoch) AND (
    stay.first_epoch <= audience.epoch OR coalesce(stay.history, audience.history = 'open'))))
RETURN collect(id) AS people
