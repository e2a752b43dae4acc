// Creates those of $people who do not exist yet, each named by their id.
// Example: {people: [{id: 'ana', names: [{id: '9f…', key: 'ana', words: ['ana']}]}]}
UNWIND $people AS new
WITH new
WHERE NOT EXISTS { (:Person {tenant: $tenant, agent: $agent, id: new.id}) }
CREATE (person:Person {
  tenant: $tenant, agent: $agent, id: new.id, name: new.id, aliases: [], declared: false
})
FOREACH (_ IN CASE WHEN new.id = $agent THEN [1] ELSE [] END |
  SET person:Agent, person.declared = true)
FOREACH (name IN new.names |
  CREATE (:Name {tenant: $tenant, agent: $agent, id: name.id, key: name.key, words: name.words})
    -[:NAMES]->(person))
