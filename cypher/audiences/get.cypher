// Audiences, by id.
// Example: {ids: ['everyone']}
UNWIND $ids AS id
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
RETURN collect(audience {
  .epoch, .history, .kind,
  room: head([(audience)-[:OF]->(room) | room.id]),
  people: [(person)-[listed:IN]->(audience) | coalesce(listed.start_as, person.id)]
}) AS audiences
