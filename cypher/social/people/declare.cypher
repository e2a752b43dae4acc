// Stores what the host says of a person, and replaces the names that they are found by.
// Example: {id: 'ana', name: 'Ana', aliases: [], gender: null,
//           names: [{id: '9f…', key: 'ana', words: ['ana']}]}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
SET person.name = $name, person.aliases = $aliases, person.gender = $gender, person.declared = true
WITH person
CALL (person) {
  MATCH (person)-[:MERGED_INTO*0..1]->(bearer)<-[names:NAMES]-(old)
  WHERE @end_id(names, bearer) = $id
  DETACH DELETE old
}
FOREACH (name IN $names |
  CREATE (:Name {
    tenant: $tenant, agent: $agent, id: name.id, key: name.key, words: name.words, declared: true
  })-[:NAMES]->(person))
