// Search phrase: a person, and the dyads to everybody whom they are tied to.
// Example: {person: 'ana'}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $person})
MATCH path = (person)<-[:BETWEEN]-()-[:BETWEEN]->()
RETURN path
