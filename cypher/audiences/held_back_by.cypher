// Those of $people who may not hear some of a room's past, and so keep it out of the prompt.
// $roster is the room that owns the member list. An epoch in which nothing was said has no Audience
// node, and so does not count.
// Example: {roster: 'home', people: ['kate'], audiences: ['everyone']}
MATCH (roster:Room {tenant: $tenant, agent: $agent, id: $roster})
WITH roster, COLLECT {
  MATCH (audience:Audience)-[:OF]->(roster)
  WHERE audience.history <> 'sealed' AND audience.opens_at IS NULL AND NOT @visible_id(audience.id)
  RETURN audience
  ORDER BY audience.epoch
} AS hidden
UNWIND $people AS id
OPTIONAL MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
WITH id, person, hidden, [(person)-[stay:MEMBER_OF]->(roster) | stay] AS stays
WHERE any(audience IN hidden WHERE NOT EXISTS { (person)-[:IN]->(audience) } AND none(
  stay IN coalesce(stays, []) WHERE @takes_in(audience, stay)))
RETURN collect(id) AS people
