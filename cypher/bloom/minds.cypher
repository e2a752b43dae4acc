// Scene action: the 50 latest beliefs, desires and intentions that the selected people have stated.
// Example: {nodes: ['4:9f…:7']}
MATCH (person) WHERE elementId(person) IN $nodes
MATCH path = (person)-[:BELIEVES|DESIRES|INTENDS]->(stated)
RETURN path
ORDER BY stated.id DESC
LIMIT 50
