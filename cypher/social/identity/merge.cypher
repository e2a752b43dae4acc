// Points $other, and the ids merged into it, at $keep. `via` lists whom an id pointed at before.
// Example: {keep: 'ana', other: 'ana@discord'}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
MATCH (keep:Person {tenant: $tenant, agent: $agent, id: $keep})
MATCH (other:Person {tenant: $tenant, agent: $agent, id: $other})
CREATE (other)-[:MERGED_INTO {via: [], seq: brain.seq}]->(keep)
SET brain.merges = brain.merges + 1
WITH keep, other
MATCH (earlier)-[old:MERGED_INTO]->(other)
CREATE (earlier)-[:MERGED_INTO {via: old.via + other.id, seq: old.seq}]->(keep)
DELETE old
