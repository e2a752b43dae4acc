// Gives a name to relatives who had none. Each new Name points at the message that gave it, so that
// retracting the message can take the name back.
// Example: {people: [{id: 'graphbrain:unnamed:9f…', name: 'Rosa', memory: '3c…',
//                     names: [{id: '7a…', key: 'rosa', words: ['rosa']}]}]}
// Unfiltered: it only writes.
UNWIND $people AS new
MATCH (person:Person {tenant: $tenant, agent: $agent, id: new.id})
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: new.memory})
WHERE person.unnamed_as IS NULL AND NOT person.declared
SET person.unnamed_as = person.name, person.name = new.name
FOREACH (name IN new.names |
  CREATE (memory)<-[:EVIDENCE]-(:Name {
    tenant: $tenant, agent: $agent, id: name.id, key: name.key, words: name.words, declared: false
  })-[:NAMES]->(person))
