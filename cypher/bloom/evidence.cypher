// Scene action: the messages that the selected nodes rest on, and who said them.
// Example: {nodes: ['4:9f…:7']}
UNWIND COLLECT { MATCH (n) WHERE elementId(n) IN $nodes RETURN n } AS made
MATCH path = (made)-[:EVIDENCE]->(memory:Memory)
OPTIONAL MATCH said = ()-[:SAID]->(memory)
RETURN path, said
