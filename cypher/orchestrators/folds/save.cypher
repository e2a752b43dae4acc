// Puts $checkpoints in the place of one service's checkpoints from the id in $first on.
// Example: {first: {mood: 'mood:10…'}, settings: [14400.0],
//   checkpoints: [{id: 'mood:10…', at: datetime(), signals: 3, state: [0.2, 0.0, 0.1]}]}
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
OPTIONAL MATCH (t:Temperament {tenant: $tenant, agent: $agent, id: 'temperament'})
UNWIND $checkpoints AS new
WITH new {
  .id, .signals, .state, tenant: $tenant, agent: $agent, at: datetime(new.at),
  settings: $settings + coalesce(t.origin, [])
} AS made
FOREACH (_ IN CASE WHEN $first.mood IS NOT NULL THEN [1] END | CREATE (n:Mood) SET n = made)
FOREACH (_ IN CASE WHEN $first.mood IS NULL THEN [1] END | CREATE (n:Personality) SET n = made)
