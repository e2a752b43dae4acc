// @link_fact(fact, new)
// Creates a fact's ABOUT edges to the people whom it concerns, each given as [id, how], and to its
// topics, each given as [id, name].
// Unfiltered: it only writes.
CALL (new, fact) {
  UNWIND new.people AS _link
  MATCH (_person:Person {tenant: $tenant, agent: $agent, id: _link[0]})
  CREATE (fact)-[:ABOUT {how: _link[1]}]->(_person)
}
FOREACH (_named IN new.topics |
  MERGE (_topic:Topic {tenant: $tenant, agent: $agent, id: _named[0]})
  ON CREATE SET _topic.name = _named[1]
  CREATE (fact)-[:ABOUT]->(_topic))
