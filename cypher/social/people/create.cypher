// Creates those of $people who do not exist yet. `introduced` ones are known only from a message.
// Example: {people: [{id: 'ana', name: 'ana', introduced: false,
//                     names: [{id: '9f…', key: 'ana', words: ['ana']}]}]}
UNWIND $people AS new
WITH new
WHERE NOT EXISTS { (:Person {tenant: $tenant, agent: $agent, id: new.id}) }
CREATE (person:Person {
  tenant: $tenant, agent: $agent, id: new.id, name: new.name, aliases: [],
  declared: new.id = $agent, introduced: new.introduced
})
FOREACH (_ IN CASE WHEN new.id = $agent THEN [1] ELSE [] END | SET person:Agent)
FOREACH (name IN new.names |
  CREATE (:Name {
    tenant: $tenant, agent: $agent, id: name.id, key: name.key, words: name.words,
    declared: person.declared
  })-[:NAMES]->(person))
