// Scene action: the 50 latest messages between the two people of the selected dyads.
// Example: {nodes: ['4:9f…:7']}
UNWIND COLLECT { MATCH (n) WHERE elementId(n) IN $nodes RETURN n } AS dyad
MATCH (a)<-[:BETWEEN]-(dyad)-[:BETWEEN]->(b)
MATCH path = (a)-[:SAID]->(memory)-[:ADDRESSED]->(b)
RETURN path
ORDER BY memory.at DESC, memory.seq DESC
LIMIT 50
