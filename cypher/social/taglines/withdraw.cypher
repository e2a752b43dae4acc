// Empties taglines that may no longer be true, for the next tick to make again: those of $people
// (that rest on $roles, if given), those that name somebody $renamed, those made from the
// memories $evidence or that use a name which one of these gave, and those made for $audiences.
// Example: {people: ['ana', 'ben'], roles: ['9f…'], renamed: [], evidence: [], audiences: []}
// Unfiltered: it only writes.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
CALL () {
  UNWIND $people AS id
  MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
  MATCH (tagline:Tagline)-[:DESCRIBES]->(person)
  WHERE $roles IS NULL OR any(role IN tagline.roles WHERE role IN $roles)
  RETURN tagline
  UNION
  UNWIND $renamed AS id
  MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
  MATCH (tagline:Tagline)-[:REFERS_TO]->(person)
  RETURN tagline
  UNION
  UNWIND $evidence AS id
  MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
  MATCH (tagline:Tagline)-[:EVIDENCE]->(memory)
  RETURN tagline
  UNION
  UNWIND $evidence AS id
  MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
  MATCH (memory)<-[:EVIDENCE]-(:Name)-[:NAMES]->()<-[:REFERS_TO|DESCRIBES]-(tagline:Tagline)
  RETURN tagline
  UNION
  UNWIND [ids IN [$audiences] WHERE ids <> []] AS ids
  MATCH (tagline:Tagline {tenant: $tenant, agent: $agent})
  WHERE tagline.id IS NOT NULL AND tagline.audience IN ids
  RETURN tagline
}
SET brain.due_at = datetime('0001-01-01T00:00Z'), tagline += {
  stable_tagline: null, current_status: null, status_at: null, by: null, roles: [],
  due_at: datetime('0001-01-01T00:00Z')
}
WITH tagline
MATCH (tagline)-[source:EVIDENCE|REFERS_TO]->()
DELETE source
