// Writes the properties that Bloom styles by, on some people and on their dyads. What is not given
// is removed. No read of graphbrain's uses them.
// Example: {people: [{id: 'ana', closeness: 0.4, layer: 1, valence: 0.2, community: 0,
//   dyads: {`3c…`: {closeness: 0.5, layer: 1, valence: -0.3, status: 'tense'}}}]}
UNWIND $people AS new
MATCH (person:Person {tenant: $tenant, agent: $agent, id: new.id})
SET person += new {.closeness, .layer, .valence, .community}
WITH person, new
MATCH (person)<-[:BETWEEN]-(dyad)-[:BETWEEN]->(other)
WHERE person.id < other.id
WITH dyad, coalesce(new.dyads[dyad.id], {}) AS shown
SET dyad += shown {.closeness, .layer, .valence, .status}
