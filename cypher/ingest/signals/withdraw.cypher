// Deletes signals, the checkpoints from $first on, and the cases, guidelines and strategies that
// rest on them. The other signals of such a case wait to be made into one again.
// So do topics that no other fact is about.
// Example: {ids: ['mood:10…'], first: {mood: 'mood:10…'}}
CALL () {
  MATCH (n:Mood {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Mood(tenant, agent, id)
  WHERE n.id >= $first.mood
  DELETE n
}
CALL () {
  MATCH (n:Personality {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Personality(tenant, agent, id)
  WHERE n.id >= $first.personality
  DELETE n
}
UNWIND $ids AS id
MATCH (signal:Signal {tenant: $tenant, agent: $agent, id: id})
WITH collect(signal) AS signals,
  collect(DISTINCT head([(signal)-[:COUNTED_IN]->(profile) | profile.id])) AS profiles
CALL (signals) {
  UNWIND signals AS signal
  MATCH (made:Case)-[:EVIDENCE]->(signal)
  WITH DISTINCT made
  FOREACH (other IN [(made)-[:EVIDENCE]->(other) | other] | SET other.waiting = other.service)
  FOREACH (lesson IN [(lesson)-[:EVIDENCE]->(made) | lesson] | DETACH DELETE lesson)
  DETACH DELETE made
}
WITH signals, profiles, COLLECT {
  UNWIND signals AS signal
  MATCH (signal)-[:ABOUT]->(topic:Topic)
  RETURN topic
} AS topics
FOREACH (signal IN signals | DETACH DELETE signal)
WITH signals, profiles, topics
@drop_unused_topics(topics)
RETURN size(signals) AS signals, profiles
