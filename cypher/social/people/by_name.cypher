// Every name filed under one of the words $keys, with its bearer and their time in $room.
// Example: {keys: ['is', 'ben', 'home'], room: 'dm-ana'}
OPTIONAL MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
WITH @roster(room) AS room
UNWIND $keys AS key
MATCH (name:Name {tenant: $tenant, agent: $agent, key: key})-[:NAMES]->(person)
USING INDEX SEEK name:Name(tenant, agent, key)
RETURN collect({
  person: person.id, name: person.name, words: name.words, declared: name.declared,
  introduced: person.introduced, merged: [(same)-[:MERGED_INTO]->(person) | same.id],
  epochs: coalesce([(person)-[stay:MEMBER_OF]->(room) | [stay.first_epoch, stay.last_epoch]], [])
}) AS names
