// Updates a tagline. Each of $parts, 'stable' or 'status', replaces that part's evidence and the
// people whom it names.
// Example: {id: '9f…', fields: {stable_tagline: 'Talks about chess.'},
//           times: {due_at: datetime()}, parts: [{part: 'stable', memories: ['3c…'], people: []}]}
// Unfiltered: it only writes.
MATCH (tagline:Tagline {tenant: $tenant, agent: $agent, id: $id})
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET tagline += $fields, brain.has_taglines = true
FOREACH (key IN keys($times) | SET tagline[key] = datetime($times[key]))
WITH tagline
UNWIND $parts AS new
CALL (tagline, new) {
  MATCH (tagline)-[old:EVIDENCE|REFERS_TO {part: new.part}]->()
  DELETE old
}
CALL (tagline, new) {
  UNWIND new.memories AS id
  MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
  CREATE (tagline)-[:EVIDENCE {part: new.part}]->(memory)
}
UNWIND new.people AS id
MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
CREATE (tagline)-[:REFERS_TO {part: new.part}]->(person)
