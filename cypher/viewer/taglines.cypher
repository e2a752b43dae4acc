// The visible taglines of $person, with their texts, the one with the most evidence first.
// Example: {person: 'ana', audiences: ['everyone']}
MATCH (tagline)-[:DESCRIBES]->(:Person {tenant: $tenant, agent: $agent, id: $person})
WHERE @visible(tagline)
RETURN tagline.id AS id, [tagline.stable_tagline, tagline.current_status] AS texts
ORDER BY tagline.evidence DESC, tagline.seq DESC
