// Stored messages, by their nodes' ids, each with its audience and its links to people.
// Example: {ids: ['9f…']}
UNWIND $ids AS id
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
MATCH (memory)-[:VISIBLE_TO]->(audience)
RETURN collect(memory {
  .message_id, .text, .at, .utc_offset, .valence, .regard, .salience, .salient, .heard_in,
  speaker: head([(speaker)-[:SAID]->(memory) | speaker.id]),
  links: [(memory)-[link:ADDRESSED|MENTIONS]->(person) |
    [person.id, link.how, link.audience, coalesce(link.regard, 0.0)]],
  audience: audience {
    .epoch, .history, .kind,
    room: head([(audience)-[:OF]->(room) | room.id]),
    people: [(person)-[:IN]->(audience) | person.id]
  }
}) AS memories
