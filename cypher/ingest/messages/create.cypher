// Stores messages with their speaker, audience and links, moves the member list's `settled_at` and
// `heard_until` up, and notes that the brain has work for `tick`. $answer, if a person spoke aloud,
// is the `answered_seq` and `utc_offset` of the last such message.
// Example: {room: 'home', settled_at: datetime(), heard_until: datetime(), embedder: null, answer: {},
//   texts: [{id: '9f…', message_id: 'm1', speaker: 'ana', text: 'Hi Ben', at: datetime(), utc_offset: 0,
//   seq: 7, valence: 0.0, regard: 0.0, salience: 0.1, salient: false, audience: '3c…',
//   terms: 'hi ben', scope: '5e… 7a…', addressed: [['ben', 'name', '3c…', 0.0]], mentions: []}]}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
WITH room, brain, @roster(room) AS roster
SET roster.settled_at = coalesce(datetime($settled_at), roster.settled_at),
  roster.heard_until = coalesce(datetime($heard_until), roster.heard_until),
  brain.due_at = datetime('0001-01-01T00:00Z'),
  brain.embedder = CASE WHEN brain.embedder = $embedder THEN brain.embedder END
SET room += $answer
WITH room
UNWIND $texts AS new
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: new.audience})
CREATE (memory:Memory {
  tenant: $tenant, agent: $agent, id: new.id, room: $room, message_id: new.message_id,
  text: new.text, masked: new.masked, at: datetime(new.at), utc_offset: new.utc_offset,
  seq: new.seq, reply_to: new.reply_to, terms: new.terms, scope: new.scope, unread_by: 'rules',
  valence: new.valence, regard: new.regard, salience: new.salience, salient: new.salient,
  kind: 'message', importance: new.importance, importance_given: new.given, uses: 0,
  heard_in: new.audience, audience: new.audience, epoch: new.epoch, metadata: new.metadata
})
CREATE (memory)-[:SAID_IN]->(room), (memory)-[:VISIBLE_TO]->(audience)
WITH new, memory
CALL (new, memory) {
  MATCH (speaker:Person {tenant: $tenant, agent: $agent, id: new.speaker})
  CREATE (speaker)-[:SAID]->(memory)
}
@link_people(memory, new)
