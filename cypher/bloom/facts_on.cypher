// Search phrase: what is currently believed of a topic, and wanted or promised for it.
// Example: {topic: 'party'}
MATCH (topic:Topic {tenant: $tenant, agent: $agent})
WHERE topic.id IS NOT NULL AND topic.name = toLower($topic)
MATCH (fact)-[:ABOUT]->(topic)
WITH collect(fact) AS facts
@drawn_facts(facts)
