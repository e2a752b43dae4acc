// Deletes the mentions of a person by memories that are to stay.
// Example: {id: 'may', memories: ['9f…']}
UNWIND $memories AS id
MATCH (m:Memory {tenant: $tenant, agent: $agent, id: id})
MATCH (m)-[link:MENTIONS]->(person)
WHERE person.id = $id
DELETE link
