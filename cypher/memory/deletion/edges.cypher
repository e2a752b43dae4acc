// Deletes up to $count edges of some nodes, since one node may have too many for a transaction.
// Example: {elements: ['4:9f…:7'], count: 10000}
UNWIND $elements AS element
MATCH (n) WHERE elementId(n) = element AND n.tenant = $tenant AND n.agent = $agent
MATCH (n)-[edge]-()
WITH DISTINCT edge
LIMIT $count
DELETE edge
RETURN count(*) AS deleted
