// Stores the original traits. If they are new, the checkpoints of mood and personality go.
// Example: {traits: ['openness', 'conscientiousness', 'extraversion', 'agreeableness',
//   'neuroticism'], origin: [0.5, 0.0, 0.2, 0.4, -0.1]}
MERGE (t:Temperament {tenant: $tenant, agent: $agent, id: 'temperament'})
WITH t
WHERE t.origin IS NULL OR t.origin <> $origin
SET t.traits = $traits, t.origin = $origin
WITH t
CALL () {
  MATCH (n:Mood {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Mood(tenant, agent, id)
  WHERE n.id IS NOT NULL
  DELETE n
}
CALL () {
  MATCH (n:Personality {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Personality(tenant, agent, id)
  WHERE n.id IS NOT NULL
  DELETE n
}
