// The temperament and, for mood and for personality, the newest usable checkpoint in a range of ids
// with up to $limit of the signals that follow it there. A service given as null yields nothing.
// A checkpoint is usable if it was made under the same settings and temperament. The tests for null
// pass over nodes that another worker deletes during this read.
// Example: {limit: 16384, personality: null,
//   mood: {after: 'mood:10…', before: 'mood:11…', settings: [14400.0]}}
// Unfiltered (s): the agent's mood and traits follow all that it heard. A prompt shows their labels
// and no cause.
OPTIONAL MATCH (t:Temperament {tenant: $tenant, agent: $agent, id: 'temperament'})
WITH t {.traits, .origin} AS temperament
WITH temperament, coalesce(temperament.origin, []) AS origin
CALL (origin) {
  MATCH (n:Mood {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Mood(tenant, agent, id)
  WHERE n.id > $mood.after AND n.id < $mood.before AND n.settings = $mood.settings + origin
  WITH n ORDER BY n.tenant DESC, n.agent DESC, n.id DESC LIMIT 1
  WITH [n.id, n.signals, n.state] AS found
  RETURN head(collect(CASE WHEN none(part IN found WHERE part IS NULL) THEN found END)) AS mood
}
CALL (mood) {
  MATCH (s:Signal {tenant: $tenant, agent: $agent}) USING INDEX SEEK s:Signal(tenant, agent, id)
  WHERE s.id > coalesce(mood[0], $mood.after) AND s.id < $mood.before
  WITH s ORDER BY s.tenant, s.agent, s.id LIMIT $limit
  WITH [s.id, s.pleasure, s.arousal, s.dominance, s.stacks] AS found
  WHERE none(part IN found[..4] WHERE part IS NULL)
  RETURN collect(found) AS feelings
}
CALL (origin) {
  MATCH (n:Personality {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Personality(tenant, agent, id)
  WHERE n.id > $personality.after AND n.id < $personality.before
    AND n.settings = $personality.settings + origin
  WITH n ORDER BY n.tenant DESC, n.agent DESC, n.id DESC LIMIT 1
  WITH [n.id, n.signals, n.state] AS found
  RETURN head(collect(CASE WHEN none(part IN found WHERE part IS NULL) THEN found END)) AS traits
}
CALL (traits) {
  MATCH (s:Signal {tenant: $tenant, agent: $agent}) USING INDEX SEEK s:Signal(tenant, agent, id)
  WHERE s.id > coalesce(traits[0], $personality.after) AND s.id < $personality.before
  WITH s ORDER BY s.tenant, s.agent, s.id LIMIT $limit
  WITH [s.id, s.outcome, s.intensity, s.leading, s.origin] AS found
  WHERE none(part IN found[..3] WHERE part IS NULL)
  RETURN collect(found) AS outcomes
}
RETURN [temperament, [mood, feelings], [traits, outcomes]] AS loaded
