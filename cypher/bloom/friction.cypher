// Search phrase: the dyads that were strained or tense when the brain was annotated.
// Example: {}
MATCH (dyad:Dyad {tenant: $tenant, agent: $agent})
WHERE dyad.id IS NOT NULL AND dyad.status IN ['strained', 'tense']
MATCH path = (dyad)-[:BETWEEN]->()
RETURN path
