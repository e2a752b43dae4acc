// Up to $count visible messages that are joined to a person by one of $links: the most salient if
// $by_salience, and otherwise the latest. What the agent says of people is left out.
// Example: {person: 'ana', audiences: ['everyone'], links: ['SAID'], count: 5, by_salience: true}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $person})
MATCH (person)-[link:SAID|ADDRESSED|MENTIONS]-(m)
WHERE type(link) IN $links AND @visible(m) AND m.forgotten IS NULL
  AND (link:SAID OR @visible(link) AND NOT EXISTS { (:Agent)-[:SAID]->(m) })
WITH DISTINCT m
ORDER BY CASE WHEN $by_salience THEN m.salience END DESC, m.at DESC, m.seq DESC
LIMIT $count
RETURN collect(m {
  .room, .at, .utc_offset, .valence, .salience, .salient, .importance, .metadata,
  text: @shown(m), id: m.message_id, node: m.id,
  speaker: head([(speaker)-[:SAID]->(m) | speaker {.id, .name}]),
  links: [(m)-[link:ADDRESSED|MENTIONS]->(other) WHERE @visible(link) |
    [type(link), other.id, other.name]]
}) AS messages
