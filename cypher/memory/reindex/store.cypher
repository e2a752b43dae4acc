// Stores new search terms for $memories, and for $facts also their lifetime, people and topics.
// $to is the last id done, or null if the brain has reached $version.
// Example: {version: 2, to: '9f…', memories: [{id: '9f…', terms: 'hi @s20260302'}], facts: []}
// Unfiltered: it only writes.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain.indexed_to = $to, brain.indexed = CASE WHEN $to IS NULL THEN $version ELSE brain.indexed END
WITH brain
CALL () {
  UNWIND $memories AS new
  MATCH (m:Memory {tenant: $tenant, agent: $agent, id: new.id})
  SET m.terms = new.terms
}
UNWIND $facts AS new
MATCH (fact:Signal {tenant: $tenant, agent: $agent, id: new.id})
SET fact += new.properties, brain.fact_embedder = null
WITH new, fact
@link_fact(fact, new)
