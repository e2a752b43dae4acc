// Everybody, with how much they have said and the rooms that they are in.
// :param {tenant: 'default', agent: 'agent', limit: 100}
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL AND person.name <> '' AND NOT EXISTS { (person)-[:MERGED_INTO]->() }
RETURN person.id AS person, person.name AS name, COUNT { (person)-[:SAID]->() } AS messages,
  COLLECT {
    MATCH (person)-[stay:MEMBER_OF]->(room)
    WHERE stay.last_epoch IS NULL
    RETURN DISTINCT room.id AS id ORDER BY id
  } AS rooms
ORDER BY messages DESC, person
LIMIT toInteger($limit)
