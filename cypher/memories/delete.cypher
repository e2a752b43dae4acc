// Deletes memories, and takes them and their speakers out of their situations.
// Example: {ids: ['9f…']}
UNWIND $ids AS id
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
WITH memory, head([(memory)-[:PART_OF]->(situation) | situation]) AS situation,
  head([(speaker)-[:SAID]->(memory) | speaker]) AS speaker
DETACH DELETE memory
WITH situation, collect(DISTINCT speaker) AS speakers
WHERE situation IS NOT NULL
SET situation.messages = COUNT { ()-[:PART_OF]->(situation) }
WITH situation, speakers
CALL (situation, speakers) {
  UNWIND speakers AS speaker
  MATCH (speaker)-[took:TOOK_PART]->(situation)
  WHERE NOT EXISTS { (situation)<-[:PART_OF]-()<-[:SAID]-(speaker) }
  DELETE took
}
WITH situation
WHERE situation.messages = 0
DETACH DELETE situation
