// Stores a memory that has no room or speaker. $note has the shape of a message in ingest/messages/create.
// Example: {embedder: null, note: {id: '9f…', message_id: '3c…', text: 'Ben is allergic to nuts',
//   at: datetime(), audience: 'everyone', mentions: [['ben', 'mention', 'everyone', 0.0]]}}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: $note.audience})
SET brain.embedder = CASE WHEN brain.embedder = $embedder THEN brain.embedder END,
  brain.due_at = datetime('0001-01-01T00:00Z')
WITH audience, $note AS new
CREATE (memory:Memory {
  tenant: $tenant, agent: $agent, id: new.id, message_id: new.message_id, kind: 'note',
  text: new.text, at: datetime(new.at), utc_offset: new.utc_offset, seq: new.seq,
  terms: new.terms, scope: new.scope, valence: new.valence, regard: 0.0, salience: new.salience,
  salient: new.salient, importance: new.importance, importance_given: new.given, uses: 0,
  heard_in: new.audience, audience: new.audience
})-[:VISIBLE_TO]->(audience)
WITH new, memory
UNWIND new.mentions AS link
MATCH (person:Person {tenant: $tenant, agent: $agent, id: link[0]})
CREATE (memory)-[:MENTIONS {how: link[1], audience: link[2]}]->(person)
