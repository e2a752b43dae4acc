// Stores a reflection, in place of any with its id. $quoted is the source that $quote is from.
// Example: {id: '9f…', text: 'Ana runs daily.', audience: '3c…', at: datetime(), by: 'llm',
//           quote: 'my daily run', sources: ['7a…', '1b…'], quoted: '7a…'}
// Unfiltered: it only writes.
MERGE (reflection:Reflection {tenant: $tenant, agent: $agent, id: $id})
SET reflection += {text: $text, audience: $audience, at: datetime($at), by: $by, quote: $quote}
WITH reflection
CALL (reflection) {
  MATCH (reflection)-[old:EVIDENCE]->()
  DELETE old
}
UNWIND $sources AS id
MATCH (m:Memory {tenant: $tenant, agent: $agent, id: id})
CREATE (reflection)-[:EVIDENCE {quoted: CASE WHEN id = $quoted THEN true END}]->(m)
