// What Bloom suggests for the topic of a search phrase.
// Example: {}
MATCH (topic:Topic {tenant: $tenant, agent: $agent})
WHERE topic.id IS NOT NULL
RETURN topic.name AS name
ORDER BY name
