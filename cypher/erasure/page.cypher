// The next $count memories after the id $after, as [id, text, room, epoch microseconds, verdict,
// namesakes]. The verdict is 'own' for the person's words, 'theirs' for a memory that is linked to
// them by more than being addressed or is in one of $rooms or $audiences, and otherwise null.
// `namesakes` are the names of the other people whom it links.
// Example: {id: 'ana', rooms: [], audiences: [], after: '', count: 2000}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
CALL () {
  MATCH (m:Memory {tenant: $tenant, agent: $agent})
  USING INDEX m:Memory(tenant, agent, id)
  WHERE m.id > $after
  RETURN m
  ORDER BY m.tenant, m.agent, m.id
  LIMIT $count
}
WITH person, m, [(m)-[link:SAID|MENTIONS|ADDRESSED]-(other) | [other, type(link), link.how]] AS links
RETURN collect([
  m.id, m.text, m.room, m.at.epochSeconds * 1000000 + m.at.microsecond,
  CASE
    WHEN [person, 'SAID'] IN [link IN links | link[..2]] THEN 'own'
    WHEN m.room IN $rooms OR m.audience IN $audiences OR any(link IN links
      WHERE link[0] = person AND (link[1] = 'MENTIONS' OR link[2] IN ['name', 'role']))
    THEN 'theirs'
  END,
  [link IN links WHERE link[1] = 'MENTIONS' OR link[2] = 'name' | link[0].name]
]) AS page
