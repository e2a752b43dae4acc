// The next $count memories after the id $after, as [id, text, epoch microseconds, verdict,
// namesakes]. The verdict is 'own' for the person's words, 'theirs' for a memory that is linked to
// them by name, is the agent's word to them, or was said in one of $rooms or to one of $audiences,
// and otherwise null. `namesakes` are the names of its speaker and of whom it names. If the person
// is a $stand_in, whom this brain never had, somebody introduced under their name may well be them.
// Example: {id: 'ana', stand_in: false, rooms: [], audiences: [], after: '', count: 2000}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
CALL () {
  MATCH (m:Memory {tenant: $tenant, agent: $agent})
  USING INDEX SEEK m:Memory(tenant, agent, id)
  WHERE m.id > $after
  RETURN m
  ORDER BY m.tenant, m.agent, m.id
  LIMIT $count
}
WITH person, m, [(m)-[link:SAID|MENTIONS|ADDRESSED]-(other) | [other, type(link), link.how]] AS links
RETURN collect([
  m.id, m.text, @micros(m.at),
  CASE
    WHEN [person, 'SAID'] IN [link IN links | link[..2]] THEN 'own'
    WHEN m.room IN $rooms OR m.heard_in IN $audiences OR any(link IN links
      WHERE link[0] = person AND (link[1] = 'MENTIONS' OR link[2] IN ['name', 'role']
        OR [$agent, 'SAID'] IN [other IN links | [other[0].id, other[1]]]))
    THEN 'theirs'
  END,
  [link IN links WHERE (link[1] <> 'ADDRESSED' OR link[2] = 'name')
    AND NOT ($stand_in AND link[0].introduced) | link[0].name]
]) AS page
