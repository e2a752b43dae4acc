// Search phrase: what is currently believed of a person, and wanted or promised by them or to them.
// Example: {person: 'ana'}
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $person})
WITH @kept(given) AS person
WITH [(person)-[:ABOUT|DESIRES|INTENDS]-(fact:Belief|Desire|Intention) | fact] AS facts
@drawn_facts(facts)
