// The latest $count messages and notes that hold each of $words, which are in lower case.
// Example: {words: ['party'], count: 20}
// Unfiltered: the operator searches the whole brain.
MATCH (m:Memory {tenant: $tenant, agent: $agent}) USING INDEX SEEK m:Memory(tenant, agent, id)
WHERE m.id IS NOT NULL AND m.forgotten IS NULL AND m.kind <> 'passed'
WITH m, toLower(@shown(m)) AS text
WHERE all(word IN $words WHERE text CONTAINS word)
WITH m
ORDER BY m.at DESC, m.seq DESC
LIMIT $count
RETURN @viewer_line(m) AS line
