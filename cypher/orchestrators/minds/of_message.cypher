// The kind of each attitude that has been read from a message, and its speaker and whom it names.
// Example: {id: '9f…'}
MATCH (m:Memory {tenant: $tenant, agent: $agent, id: $id})
RETURN [(s:Signal)-[:EVIDENCE]->(m) WHERE s.slot IS NOT NULL | s.kind] AS kinds,
  [(m)-[link:SAID|MENTIONS|ADDRESSED]-(person) WHERE link:SAID OR link.how IN ['mention', 'name']
    | [coalesce(link.start_as, link.end_as, person.id), person.name]] AS people
