// Who spoke, was addressed or was mentioned in a room's last $count visible messages, newest first,
// as [id, name, 'spoke' | 'addressed' | 'mentioned'].
// Example: {room: 'home', audiences: ['everyone'], count: 8, exclude: []}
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
ORDER BY latest DESC, person.id
RETURN collect([person.id, person.name, latest[2]]) AS people
