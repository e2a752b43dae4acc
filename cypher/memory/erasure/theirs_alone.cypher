// The rooms that never had another member than this person, and the audiences that hold no other.
// Seats, which have no name, do not count.
// Example: {id: 'ana'}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
WITH person, COLLECT {
  MATCH (person)-[:MEMBER_OF]->(room)
  WHERE NOT room.public
    AND NOT EXISTS { (other)-[:MEMBER_OF]->(room) WHERE other <> person AND other.name <> '' }
  RETURN DISTINCT room
} AS rosters
RETURN COLLECT {
  UNWIND rosters AS roster
  MATCH (room)-[:FOLLOWS*0..1]->(roster)
  RETURN room.id
} AS rooms, COLLECT {
  UNWIND rosters AS roster
  MATCH (audience:Audience)-[:OF]->(roster)
  RETURN audience.id AS id
  UNION
  MATCH (person)-[:IN]->(audience {kind: 'list'})
  WHERE NOT EXISTS { (other)-[:IN]->(audience) WHERE other <> person AND other.name <> '' }
  RETURN audience.id AS id
} AS audiences
