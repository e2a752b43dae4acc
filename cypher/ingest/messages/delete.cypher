// Deletes memories, and takes them and their speakers out of their situations.
// Example: {ids: ['9f…']}
UNWIND $ids AS id
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
WITH memory, head([(memory)-[:PART_OF]->(situation) | situation]) AS situation
DETACH DELETE memory
WITH situation, count(*) AS gone
WHERE situation IS NOT NULL
SET situation.messages = situation.messages - gone
WITH situation, COLLECT {
  MATCH (message)-[:PART_OF]->(situation)
  RETURN DISTINCT head([(speaker)-[:SAID]->(message) | speaker])
} AS speakers
FOREACH (took IN [(person)-[took:TOOK_PART]->(situation)
  WHERE NOT person IN [speaker IN speakers WHERE speaker IS NOT NULL] | took] | DELETE took)
WITH situation
WHERE situation.messages = 0
DETACH DELETE situation
