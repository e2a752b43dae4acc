// Scene action: the 50 latest beliefs, desires and intentions that the selected people have stated.
// Example: {nodes: ['4:9f…:7']}
UNWIND COLLECT { MATCH (n) WHERE elementId(n) IN $nodes RETURN n } AS person
MATCH path = (person)-[:BELIEVES|DESIRES|INTENDS]->(stated)
RETURN path
ORDER BY stated.id DESC
LIMIT 50
