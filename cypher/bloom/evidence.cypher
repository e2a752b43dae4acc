// Scene action: the messages that the selected nodes rest on, and who said them.
// Example: {nodes: ['4:9f…:7']}
MATCH (made) WHERE elementId(made) IN $nodes
MATCH path = (made)-[:EVIDENCE]->(memory:Memory)
OPTIONAL MATCH said = ()-[:SAID]->(memory)
RETURN path, said
