// Notes that some taglines are to be looked at by the next tick, creating them empty if need be.
// `messages` are new ones by or about the person, and `urgent` is for a salient one.
// Example: {marks: [{id: '9f…', person: 'ana', audience: '3c…', messages: 2, urgent: false, seq: 7}]}
// Unfiltered: it only writes.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain.due_at = datetime('0001-01-01T00:00Z')
WITH brain
UNWIND $marks AS mark
MATCH (person:Person {tenant: $tenant, agent: $agent, id: mark.person})
MERGE (tagline:Tagline {tenant: $tenant, agent: $agent, id: mark.id})
FOREACH (_ IN CASE WHEN tagline.audience IS NULL THEN [1] ELSE [] END |
  CREATE (tagline)-[:DESCRIBES]->(person)
  SET tagline += {audience: mark.audience, messages: 0, urgent: false, roles: [], evidence: 0, seq: 0})
SET tagline.due_at = brain.due_at, tagline.messages = tagline.messages + mark.messages,
  tagline.urgent = tagline.urgent OR mark.urgent,
  tagline.seq = CASE WHEN mark.seq > tagline.seq THEN mark.seq ELSE tagline.seq END
