// Deletes a message's mention of somebody.
// Example: {id: '9f…', person: 'mia'}
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $id})
MATCH (memory)-[link:MENTIONS]->(person)
WHERE @end_id(link, person) = $person
DELETE link
