// The next $count memories after the id $after, each with its `tie` to a person:
//   'own'       their words
//   'evidence'  a role or name of theirs rests on it
//   'theirs'    it calls them, is the agent's word to them, or was said in $rooms or to $audiences
//   'mention'   it is linked to them as a mention
// `namesakes` are the names of its speaker and of the others whom it names. If the person is a
// $stand_in, whom this brain never had, somebody introduced under their name may well be them.
// Example: {id: 'ana', stand_in: false, rooms: [], audiences: [], after: '', count: 2000}
OPTIONAL MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
WITH person, COLLECT {
  MATCH (person)-[said:RELATED]-()
  MATCH (claim:Claim {tenant: $tenant, agent: $agent, edge: said.id})
  USING INDEX SEEK claim:Claim(tenant, agent, edge)
  MATCH (claim)-[:EVIDENCE]->(m)
  WHERE EXISTS { (m)-[:MENTIONS]->(person) }
  RETURN m.id AS id
  UNION
  MATCH (person)<-[:NAMES]-()-[:EVIDENCE]->(m)
  RETURN m.id AS id
} AS evidence
CALL () {
  MATCH (m:Memory {tenant: $tenant, agent: $agent})
  USING INDEX SEEK m:Memory(tenant, agent, id)
  WHERE m.id > $after
  RETURN m
  ORDER BY m.tenant, m.agent, m.id
  LIMIT $count
}
WITH evidence, m,
  [(m)-[link:SAID|MENTIONS|ADDRESSED]-(other) | {other: other, type: type(link), how: link.how}] AS links
WITH evidence, m, links, head([link IN links WHERE link.type = 'SAID' | link.other.id]) AS speaker,
  [link IN links WHERE link.other.id = $id] AS theirs
RETURN collect({
  id: m.id, message: coalesce(m.message_id, m.id), room: m.room, text: m.text, at: @micros(m.at),
  audience: coalesce(m.heard_in, m.audience), speaker: speaker,
  addressed: [link IN links WHERE link.type = 'ADDRESSED' | link.other.id],
  tie: CASE
    WHEN speaker = $id THEN 'own'
    WHEN m.id IN evidence THEN 'evidence'
    WHEN m.room IN $rooms OR m.heard_in IN $audiences OR m.audience IN $audiences
      OR any(link IN theirs WHERE link.type = 'ADDRESSED'
        AND (link.how IN ['name', 'role'] OR speaker = $agent))
    THEN 'theirs'
    WHEN any(link IN theirs WHERE link.type = 'MENTIONS') THEN 'mention'
  END,
  namesakes: [link IN links WHERE link.other.id <> $id
    AND (link.type <> 'ADDRESSED' OR link.how = 'name')
    AND NOT ($stand_in AND link.other.introduced) | link.other.name]
}) AS page
