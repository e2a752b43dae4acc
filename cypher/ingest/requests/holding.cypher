// What has a text that matches the regular expression $pattern: the `memories`, oldest first, and the
// facts that an LLM worded, as [their message's id, text, audience]. It reads every one, since
// the search index holds no links and splits figures.
// Example: {pattern: '(?isU).*7[^a-z0-9]*0[^a-z0-9]*9[^a-z0-9]*3.*'}
RETURN COLLECT {
  MATCH (m:Memory {tenant: $tenant, agent: $agent}) USING INDEX SEEK m:Memory(tenant, agent, id)
  WHERE m.id IS NOT NULL AND m.text =~ $pattern
  MATCH (m)-[:VISIBLE_TO]->(audience)
  WITH m, audience
  ORDER BY m.at, m.seq
  RETURN m {
    .room, .kind, .text, node: m.id, id: m.message_id, audience: @audience_row(audience),
    speaker: head([(speaker)-[:SAID]->(m) | speaker.id])
  }
} AS memories, COLLECT {
  MATCH (fact:Signal {tenant: $tenant, agent: $agent})
  USING INDEX SEEK fact:Signal(tenant, agent, id)
  WHERE fact.id STARTS WITH 'mental_model:' AND fact.by = 'llm'
  WITH fact, reduce(all = '', part IN [fact.text, fact.subject, fact.key, toString(fact.value),
    fact.keywords] | all + coalesce(part + ' | ', '')) AS text
  WHERE text =~ $pattern
  RETURN [@message_of(fact).id, text, fact.audience]
} AS facts
