// Who is at the centre of a room's talk. `recent` are those who spoke, were addressed or were
// mentioned in its last $count visible messages, newest first, as [id, name, how]. `names` are the
// names filed under the words $keys of the message being answered.
// Example: {room: 'home', audiences: ['everyone'], count: 8, exclude: [], keys: ['is', 'ben', 'in']}
RETURN COLLECT {
  UNWIND $audiences AS audience
  CALL (audience) {
    MATCH (m:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: audience})
    USING INDEX m:Memory(tenant, agent, room, heard_in, at, seq)
    WHERE m.at IS NOT NULL AND m.seq IS NOT NULL AND NOT m.message_id IN $exclude
    RETURN m, m.at AS at, m.seq AS seq
    ORDER BY m.tenant DESC, m.agent DESC, m.room DESC, m.heard_in DESC, m.at DESC, m.seq DESC
    LIMIT $count
  }
  WITH m, at, seq
  ORDER BY at DESC, seq DESC
  LIMIT $count
  MATCH (m)-[link:SAID|ADDRESSED|MENTIONS]-(person)
  WHERE type(link) = 'SAID' OR link.audience IN $audiences
  WITH person, max([at, seq,
    CASE type(link) WHEN 'SAID' THEN 'spoke' WHEN 'MENTIONS' THEN 'mentioned' ELSE 'addressed' END
  ]) AS latest
  RETURN [person.id, person.name, latest[2]]
  ORDER BY latest DESC, person.id
} AS recent, COLLECT {
  UNWIND $keys AS key
  MATCH (name:Name {tenant: $tenant, agent: $agent, key: key})-[:NAMES]->(person)
  USING INDEX name:Name(tenant, agent, key)
  RETURN {person: person.id, name: person.name, words: name.words, declared: person.declared}
} AS names
