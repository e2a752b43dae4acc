// Gives the signal $id, and the rules' readings that only it replaces, since they say the same. Each
// fact among them is noted on its message, so that reading the same text again does not restore it.
// The rules give a fact the same id each time. An LLM's is known again only by its slot.
// Example: {id: 'mental_model:10…'}
MATCH (signal:Signal {tenant: $tenant, agent: $agent, id: $id})
UNWIND signal + COLLECT {
  MATCH (signal)-[:REPLACES]->(by_rules)
  WHERE COUNT { ()-[:REPLACES]->(by_rules) } = 1
  RETURN by_rules
} AS gone
FOREACH (message IN CASE WHEN gone.slot IS NOT NULL THEN [@message_of(gone)] END |
  SET message.retracted_facts = coalesce(message.retracted_facts, [])
    + CASE gone.by WHEN 'llm' THEN gone.slot ELSE gone.id END
)
RETURN collect(gone.id) AS ids
