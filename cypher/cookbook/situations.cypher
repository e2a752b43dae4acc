// The latest stretches of talk: what kind each was, where, and among whom.
// :param {tenant: 'default', agent: 'agent', limit: 100}
MATCH (s:Situation {tenant: $tenant, agent: $agent})
WHERE s.id IS NOT NULL
RETURN s.started_at AS started_at, s.room AS room, s.type AS type, s.messages AS messages,
  COLLECT { MATCH (person)-[:TOOK_PART]->(s) RETURN DISTINCT person.id AS id ORDER BY id } AS people
ORDER BY started_at DESC, room, s.id
LIMIT toInteger($limit)
