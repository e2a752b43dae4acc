// What an LLM is shown beside a batch, from $audiences alone: the $count messages of the room before
// its first, the names of $people, and the last tagline that an LLM wrote of each of those for one
// of $sealed, with the messages that it rests on.
// Example: {room: 'home', audiences: ['everyone'], sealed: [], at: datetime(), seq: 7, count: 6,
//           people: ['ana']}
// Rooms that share a member list share taglines, and a newcomer may hear an open room's past but not
// a closed one's. Which of the two wrote a tagline last would tell on the closed one, so an open room
// with a closed sibling is shown none.
WITH EXISTS {
  MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room, history: 'open'})
  WITH @roster(room) AS roster
  MATCH (roster)<-[:FOLLOWS*0..1]-(sibling)
  WHERE sibling.history = 'closed'
} AS has_closed_sibling
RETURN {
  before: reverse(COLLECT {
    @each_audience(audience)
    CALL (audience) {
      MATCH (m:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: audience})
      USING INDEX SEEK m:Memory(tenant, agent, room, heard_in, at, seq)
      WHERE m.at <= datetime($at) AND m.seq IS NOT NULL
        AND (m.at < datetime($at) OR m.seq < $seq) AND m.forgotten IS NULL
      RETURN m
      ORDER BY m.tenant DESC, m.agent DESC, m.room DESC, m.heard_in DESC, m.at DESC, m.seq DESC
      LIMIT $count
    }
    WITH m, head([(speaker)-[:SAID]->(m) | speaker]) AS speaker
    // A message that the model has refused must not spoil the batches after it.
    WHERE NOT EXISTS { (failed:Batch)-[:HOLDS]->(m) WHERE failed.attempts > 0 }
    WITH m, speaker
    ORDER BY m.at DESC, m.seq DESC
    LIMIT $count
    RETURN m {
      .at, .utc_offset, text: @shown(m), node: m.id, speaker: speaker.id, name: speaker.name
    }
  }),
  people: COLLECT {
    UNWIND $people AS id
    MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
    WITH DISTINCT @kept(given) AS person
    WHERE person.name <> ''
    RETURN person {.id, .name, .aliases, tagline: head(COLLECT {
      MATCH (tagline:Tagline {by: 'llm'})-[:DESCRIBES]->(person)
      WHERE tagline.audience IN $sealed AND NOT has_closed_sibling AND NOT EXISTS {
        (tagline)-[:EVIDENCE {part: 'stable'}]->(m) WHERE NOT m.heard_in IN $audiences
      }
      RETURN {
        text: tagline.stable_tagline,
        evidence: COLLECT {
          MATCH (tagline)-[:EVIDENCE {part: 'stable'}]->(m) RETURN m.id ORDER BY m.seq
        },
        people: [(tagline)-[:REFERS_TO {part: 'stable'}]->(other) | other.id]
      }
      ORDER BY tagline.prose_at DESC, tagline.id
    })}
    ORDER BY person.id
  }
} AS context
