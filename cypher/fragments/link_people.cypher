// @link_people(memory, new)
// Creates a Memory node's edges to the people whom it addresses and mentions. `new` lists each as
// [person, how, audience, regard].
// Unfiltered: it only writes.
CALL (new, memory) {
  UNWIND new.addressed AS _link
  MATCH (_person:Person {tenant: $tenant, agent: $agent, id: _link[0]})
  CREATE (memory)-[:ADDRESSED {how: _link[1], audience: _link[2], regard: _link[3]}]->(_person)
}
CALL (new, memory) {
  UNWIND new.mentions AS _link
  MATCH (_person:Person {tenant: $tenant, agent: $agent, id: _link[0]})
  CREATE (memory)-[:MENTIONS {how: _link[1], audience: _link[2]}]->(_person)
}
