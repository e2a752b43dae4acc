// @link_people(memory, new)
// Creates a Memory node's edges to the people whom it addresses and mentions. `new` lists each as
// [person, how, audience, regard].
CALL (new, memory) {
  UNWIND new.addressed AS link
  MATCH (person:Person {tenant: $tenant, agent: $agent, id: link[0]})
  CREATE (memory)-[:ADDRESSED {how: link[1], audience: link[2], regard: link[3]}]->(person)
}
CALL (new, memory) {
  UNWIND new.mentions AS link
  MATCH (person:Person {tenant: $tenant, agent: $agent, id: link[0]})
  CREATE (memory)-[:MENTIONS {how: link[1], audience: link[2]}]->(person)
}
