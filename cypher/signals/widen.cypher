// Moves to a wider audience those signals of a message that rest on nothing but its own words.
// Returns the profiles that are to be counted again.
// Example: {memory: '9f…', audience: '3c…', services: ['user_model']}
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: $memory})
MATCH (signal:Signal)-[:EVIDENCE]->(memory)
WHERE signal.service IN $services AND signal.by IS NULL
SET signal.audience = $audience
WITH signal
MATCH (signal)-[counted:COUNTED_IN]->(narrow)-[of:PROFILES]->(person)
MERGE (wide:Profile {tenant: $tenant, agent: $agent, id: left(narrow.id, 33) + $audience})
SET wide.audience = $audience
MERGE (wide)-[to:PROFILES]->(person)
SET to.end_as = of.end_as
CREATE (signal)-[:COUNTED_IN]->(wide)
DELETE counted
WITH narrow, wide
UNWIND [narrow.id, wide.id] AS id
RETURN collect(DISTINCT id) AS profiles
