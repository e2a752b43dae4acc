// Gives messages a new text and links, and queues them for `tick` again. $texts are as in
// ingest/messages/create.
// Example: {embedder: null, texts: [{id: '9f…', text: 'Hi', addressed: [], mentions: []}]}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
UNWIND $texts AS new
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: new.id})
WITH brain, new, memory, @shown(memory) = @shown(new) AS is_same
SET brain.due_at = datetime('0001-01-01T00:00Z'),
  brain.embedder = CASE WHEN is_same OR brain.embedder = $embedder THEN brain.embedder END,
  memory += new {.text, .masked, .terms, .valence, .regard, .salience, .salient, .importance},
  memory += {unread_by: 'rules', read_as: null, certainty: null, compared: null},
  memory += CASE WHEN is_same THEN {}
    ELSE {embedder: null, embedding: null, llm_version: null, retracted_facts: null} END
WITH memory, new
CALL (memory) {
  MATCH (memory)-[old:ADDRESSED|MENTIONS]->()
  DELETE old
}
@link_people(memory, new)
