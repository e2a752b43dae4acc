// Which of $people keep some of a member list's past out of prompts, given the visible $audiences.
// An audience exists only once something has been said to it.
// Example: {roster: 'home', people: ['kate'], audiences: ['everyone']}
MATCH (roster:Room {tenant: $tenant, agent: $agent, id: $roster})
WITH roster, COLLECT {
  MATCH (audience:Audience)-[:OF]->(roster)
  WHERE audience.history <> 'sealed' AND NOT @visible_id(audience.id)
  RETURN audience
  ORDER BY audience.epoch
} AS hidden
UNWIND $people AS id
OPTIONAL MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
WITH id, person, hidden, [(person)-[stay:MEMBER_OF]->(roster) | stay] AS stays
WHERE any(audience IN hidden WHERE NOT EXISTS { (person)-[:IN]->(audience) } AND none(
  stay IN coalesce(stays, []) WHERE @takes_in(audience, stay)))
RETURN collect(id) AS people
