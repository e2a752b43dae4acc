// Whether anything was said by or of a person, or in $rooms or $audiences, that is still stored.
// Example: {id: 'ana', rooms: [], audiences: []}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
RETURN EXISTS { (person)-[:SAID|MENTIONS]-() } OR EXISTS {
  UNWIND $rooms AS id
  MATCH (room:Room {tenant: $tenant, agent: $agent, id: id})
  MATCH ()-[:SAID_IN]->(room)
} OR EXISTS {
  UNWIND $audiences AS id
  MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
  MATCH ()-[:VISIBLE_TO]->(audience)
} AS remains
