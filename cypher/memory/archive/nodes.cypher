// Up to $limit of this brain's nodes, with their properties if $whole. Each label is spelled out
// because a dynamic one uses no index. Nodes with few edges come first, to be deleted first.
// Example: {limit: 1000, whole: true}
CALL () {
  MATCH (n:Signal {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Signal(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Signal' AS label
  UNION ALL
  MATCH (n:Profile {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Profile(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Profile' AS label
  UNION ALL
  MATCH (n:Mood {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Mood(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Mood' AS label
  UNION ALL
  MATCH (n:Personality {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Personality(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Personality' AS label
  UNION ALL
  MATCH (n:Temperament {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Temperament(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Temperament' AS label
  UNION ALL
  MATCH (n:Initiative {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Initiative(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Initiative' AS label
  UNION ALL
  MATCH (n:Case {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Case(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Case' AS label
  UNION ALL
  MATCH (n:Guideline {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Guideline(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Guideline' AS label
  UNION ALL
  MATCH (n:Strategy {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Strategy(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Strategy' AS label
  UNION ALL
  MATCH (n:Memory {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Memory(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Memory' AS label
  UNION ALL
  MATCH (n:Claim {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Claim(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Claim' AS label
  UNION ALL
  MATCH (n:Situation {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Situation(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Situation' AS label
  UNION ALL
  MATCH (n:Reflection {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Reflection(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Reflection' AS label
  UNION ALL
  MATCH (n:Batch {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Batch(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Batch' AS label
  UNION ALL
  MATCH (n:Tagline {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Tagline(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Tagline' AS label
  UNION ALL
  MATCH (n:Hint {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Hint(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Hint' AS label
  UNION ALL
  MATCH (n:Tombstone {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Tombstone(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Tombstone' AS label
  UNION ALL
  MATCH (n:Dyad {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Dyad(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Dyad' AS label
  UNION ALL
  MATCH (n:Name {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Name(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Name' AS label
  UNION ALL
  MATCH (n:Epoch {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Epoch(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Epoch' AS label
  UNION ALL
  MATCH (n:Audience {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Audience(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Audience' AS label
  UNION ALL
  MATCH (n:Room {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Room(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Room' AS label
  UNION ALL
  MATCH (n:Person {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Person(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Person' AS label
  UNION ALL
  MATCH (n:Brain {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Brain(tenant, agent, id)
  WHERE n.id IS NOT NULL RETURN n, 'Brain' AS label
}
RETURN elementId(n) AS element, label, n.id AS id,
  CASE WHEN $whole THEN properties(n) END AS properties
LIMIT $limit
