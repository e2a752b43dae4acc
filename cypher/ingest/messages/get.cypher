// Stored messages, by their nodes' ids, each with its audience and its links to people, who have
// the ids that they came under.
// Example: {ids: ['9f…']}
UNWIND $ids AS id
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
MATCH (memory)-[:VISIBLE_TO]->(audience)
RETURN collect(memory {
  .message_id, .text, .masked, .at, .utc_offset, .seq, .valence, .regard, .salience, .salient,
  .heard_in, .importance, .reply_to, .epoch, .metadata, .llm_version,
  speaker: head([(speaker)-[said:SAID]->(memory) | @start_id(said, speaker)]),
  links: [(memory)-[link:ADDRESSED|MENTIONS]->(person) |
    [@end_id(link, person), link.how, link.audience, coalesce(link.regard, 0.0)]],
  facts: [(fact:Signal)-[:EVIDENCE]->(memory)
    WHERE fact.slot IS NOT NULL AND coalesce(fact.by, '') <> 'llm' |
    [fact.id, fact.quote, fact.key, fact.lasts, fact.status]],
  audience: @audience_row(audience)
}) AS memories
