// Sets a summary's text, and notes that the brain has a memory to embed.
// Example: {id: '9f…', text: 'Ana said 2 times since 2026-03-02: I love tea', terms: 'ana love tea'}
// Unfiltered: it only writes.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (summary:Memory {tenant: $tenant, agent: $agent, id: $id})
SET summary.text = $text, summary.terms = $terms
REMOVE summary.embedding, summary.embedder, brain.embedder
