// Deletes those of $ids who were introduced by a message, and of whom nothing is left but a name.
// Example: {ids: ['9f…']}
// Unfiltered: it only writes.
UNWIND $ids AS id
MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
WHERE person.introduced AND NOT person.declared AND NOT EXISTS { (person)-[:!(NAMES|DESCRIBES)]-() }
MATCH (label)-[:NAMES|DESCRIBES]->(person)
DETACH DELETE label, person
