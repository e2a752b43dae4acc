// Gives a message a new text and links, and queues it for `tick` again. $message has the shape of
// one in ingest/messages/create.
// Example: {embedder: null, message: {id: '9f…', text: 'Hi', addressed: [], mentions: []}}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $message.id})
WITH brain, memory, $message AS new
SET brain.due_at = datetime('0001-01-01T00:00Z'),
  brain.embedder = CASE WHEN brain.embedder = $embedder THEN brain.embedder END,
  memory += new {.text, .terms, .valence, .regard, .salience, .salient, .importance},
  memory += {unread_by: 'rules', read_as: null, certainty: null, compared: null},
  memory += {embedder: null, embedding: null}
WITH memory, new
CALL (memory) {
  MATCH (memory)-[old:ADDRESSED|MENTIONS]->()
  DELETE old
}
CALL (new, memory) {
  UNWIND new.addressed AS link
  MATCH (person:Person {tenant: $tenant, agent: $agent, id: link[0]})
  CREATE (memory)-[:ADDRESSED {how: link[1], audience: link[2], regard: link[3]}]->(person)
}
UNWIND new.mentions AS link
MATCH (person:Person {tenant: $tenant, agent: $agent, id: link[0]})
CREATE (memory)-[:MENTIONS {how: link[1], audience: link[2]}]->(person)
