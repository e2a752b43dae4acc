// Adds messages and their speakers to situations, new or old. `reading` holds the type, confidence,
// role and scores, if they have changed. Each memory comes with the one that it follows, if any.
// Example: {room: 'home', situations: [{id: '9f…', audience: '3c…', first_at: datetime(),
//   last_at: datetime(), reading: {type: 'planning'}, memories: [['7a…', null]], people: ['ana']}]}
// Unfiltered: it only writes.
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
UNWIND $situations AS new
MERGE (situation:Situation {tenant: $tenant, agent: $agent, id: new.id})
ON CREATE SET situation.room = $room, situation.audience = new.audience, situation.messages = 0,
  situation.started_at = datetime(new.first_at)
FOREACH (_ IN CASE situation.messages WHEN 0 THEN [1] ELSE [] END |
  CREATE (situation)-[:HELD_IN]->(room))
SET situation += new.reading, situation.messages = situation.messages + size(new.memories),
  situation.last_at = datetime(new.last_at)
WITH new, situation
CALL (new, situation) {
  UNWIND new.memories AS ids
  MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: ids[0]})
  CREATE (memory)-[:PART_OF]->(situation)
  WITH ids, memory
  MATCH (previous:Memory {tenant: $tenant, agent: $agent, id: ids[1]})
  CREATE (memory)-[:AFTER]->(previous)
}
UNWIND new.people AS id
MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
WITH situation, given, @kept(given) AS person
WHERE NOT EXISTS {
  (person)-[took:TOOK_PART]->(situation) WHERE @start_id(took, person) = given.id
}
CREATE (given)-[:TOOK_PART]->(situation)
