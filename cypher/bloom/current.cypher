// Scene action: what is currently believed, wanted and promised of the selected people and topics.
// Example: {nodes: ['4:9f…:7']}
UNWIND COLLECT { MATCH (n) WHERE elementId(n) IN $nodes RETURN n } AS selected
MATCH (selected)-[:ABOUT|DESIRES|INTENDS]-(fact:Belief|Desire|Intention)
WITH collect(fact) AS facts
@drawn_facts(facts)
