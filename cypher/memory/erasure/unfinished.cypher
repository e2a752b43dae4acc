// Whose erasure was begun and not finished.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (brain)-[:ERASING]->(person)
RETURN collect(person.id) AS people
