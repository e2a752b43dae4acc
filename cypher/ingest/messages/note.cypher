// Stores memories that have no room: notes, and copies of words that are passed on. A copy has a
// speaker, and waits for the LLM. $texts are as in ingest/messages/create.
// Example: {embedder: null, kind: 'note', texts: [{id: '9f…', message_id: '3c…',
//   text: 'Ben is allergic to nuts', at: datetime(), audience: 'everyone',
//   mentions: [['ben', 'mention', 'everyone', 0.0]]}]}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain.embedder = CASE WHEN brain.embedder = $embedder THEN brain.embedder END,
  brain.due_at = datetime('0001-01-01T00:00Z')
WITH brain
UNWIND $texts AS new
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: new.audience})
CREATE (memory:Memory {
  tenant: $tenant, agent: $agent, id: new.id, message_id: new.message_id, kind: $kind,
  text: new.text, masked: new.masked, at: datetime(new.at), utc_offset: new.utc_offset,
  seq: new.seq, terms: new.terms, scope: new.scope, valence: new.valence, regard: 0.0,
  salience: new.salience, salient: new.salient, importance: new.importance,
  importance_given: new.given, uses: 0, heard_in: new.audience, audience: new.audience,
  unread_by: CASE $kind WHEN 'passed' THEN 'llm' END
})-[:VISIBLE_TO]->(audience)
WITH new, memory
CALL (new, memory) {
  MATCH (speaker:Person {tenant: $tenant, agent: $agent, id: new.speaker})
  CREATE (speaker)-[:SAID]->(memory)
}
@link_people(memory, new)
