// The last $count visible messages of a room, oldest first. A message that was shared is filed
// under the audience that it was first said to, so those are looked up from the wider audience.
// Example: {room: 'home', audiences: ['everyone'], count: 20}
// Unfiltered (shared): found by way of the visible audiences.
CALL () {
  @latest_in_room(m, $audiences, $count)
  RETURN m
  UNION
  @each_audience(id)
  MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
  WHERE EXISTS { ()-[:IN]->(audience) }
  MATCH (shared)-[:VISIBLE_TO]->(audience)
  WHERE shared.room = $room AND shared.heard_in <> id
  RETURN shared AS m
}
WITH m
WHERE m.forgotten IS NULL
WITH m
ORDER BY m.at DESC, m.seq DESC
LIMIT $count
RETURN reverse(collect(m {
  .room, .at, .utc_offset, .valence, .salience, .importance, .metadata,
  text: @shown(m), id: m.message_id,
  speaker: head([(speaker)-[:SAID]->(m) | speaker {.id, .name}]),
  links: [(m)-[link:ADDRESSED|MENTIONS]->(other) WHERE @visible(link) |
    [type(link), other.id, other.name]]
})) AS messages
