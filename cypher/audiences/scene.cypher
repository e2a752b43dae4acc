// Who is present, what they may all hear, and who is at the centre of their talk. It is one
// query because every prompt begins with it. With a null $room it is the audience rule alone.
// It gives one map, with these keys among others:
//
//   audiences  the ids of the audiences that take in everybody present. A public room, or somebody
//              who is not in the graph, has heard only what is public
//   present    $people and, with $members, the room's own, as [id, name, may hear all of its past]
//   recent     who spoke, was addressed or was mentioned in the room's last $count visible
//              messages, newest first, as [id, name, how]
//   talk       its last $window visible messages, oldest first, for reading the situation
//   hints      the visible topics to avoid around those present, newest first
//   first      the id of the person whom the first of $people stands for, after merges
//   strangers  those of $people who are not in the graph
//   names      the names filed under $keys, the words of the message being answered
//
// $reach is how many messages to look at for `recent` and `talk`.
// Example: {people: ['ben'], room: 'home', members: true, count: 8, window: 14, reach: 14,
//           keys: ['is', 'ana', 'in']}

// 1. Who is present.
OPTIONAL MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
WITH room, coalesce(head([(room)-[:FOLLOWS]->(leader) | leader]), room) AS own_roster, COLLECT {
  UNWIND $people AS id
  MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
  RETURN coalesce(head([(given)-[:MERGED_INTO]->(kept) | kept]), given)
} AS named
WITH room, own_roster, named, COLLECT {
  MATCH ()-[stay:MEMBER_OF]->(own_roster)
  WHERE $members AND stay.last_epoch IS NULL
  RETURN stay
} AS stays
WITH room, own_roster, named, stays,
  CASE WHEN room.public OR size(named) < size($people) THEN []
    ELSE [person IN named WHERE person.id <> $agent] + [stay IN stays | startNode(stay)]
  END AS people

// 2. The audience rule.
CALL (people) {
  // Epochs that all of them may hear. People with the same ranges are checked as one, so a large
  // room costs its members plus its epochs, not their product.
  UNWIND people[..1] AS first
  MATCH (first)-[:MEMBER_OF]->(roster)
  WITH DISTINCT roster
  WHERE all(person IN people WHERE EXISTS { (person)-[:MEMBER_OF]->(roster) })
  MATCH (audience:Audience)-[:OF]->(roster)
  WITH roster, audience.history AS history, collect(audience) AS audiences
  WITH audiences, COLLECT {
    UNWIND people AS person
    RETURN DISTINCT [(person)-[stay:MEMBER_OF]->(roster) | [
      CASE WHEN history <> 'sealed' AND coalesce(stay.history, history = 'open')
        THEN 0 ELSE stay.first_epoch END,
      coalesce(stay.last_epoch, roster.epoch)
    ]]
  } AS hearings
  UNWIND audiences AS audience
  WITH audience, audience.epoch AS epoch, hearings
  WHERE all(spans IN hearings WHERE any(span IN spans WHERE span[0] <= epoch <= span[1]))
  RETURN audience.id AS id

  UNION

  // Audiences that list one of them by name, and take in each of the others either way.
  UNWIND people AS person
  MATCH (person)-[:IN]->(audience)
  WITH DISTINCT audience
  WHERE all(person IN people WHERE EXISTS { (person)-[:IN]->(audience) } OR EXISTS {
    (audience)-[:OF]->()<-[stay:MEMBER_OF]-(person)
    WHERE audience.epoch <= coalesce(stay.last_epoch, audience.epoch) AND (
      stay.first_epoch <= audience.epoch
      OR audience.history <> 'sealed' AND coalesce(stay.history, audience.history = 'open'))
  })
  RETURN audience.id AS id

  UNION

  RETURN 'everyone' AS id
}
WITH room, own_roster, named, stays, collect(id) AS audiences

// 3. The latest talk, and who is at the centre of it.
WITH room, own_roster, named, stays, audiences, COLLECT {
  UNWIND CASE $reach WHEN 0 THEN [] ELSE audiences END AS audience
  CALL (audience) {
    MATCH (m:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: audience})
    USING INDEX SEEK m:Memory(tenant, agent, room, heard_in, at, seq)
    WHERE m.at IS NOT NULL AND m.seq IS NOT NULL
    RETURN m, m.at AS at, m.seq AS seq
    ORDER BY m.tenant DESC, m.agent DESC, m.room DESC, m.heard_in DESC, m.at DESC, m.seq DESC
    LIMIT $reach
  }
  RETURN m
  ORDER BY at DESC, seq DESC
  LIMIT $reach
} AS latest
WITH room, own_roster, named, stays, audiences, latest, COLLECT {
  UNWIND latest[..$count] AS m
  MATCH (m)-[link:SAID|ADDRESSED|MENTIONS]-(person)
  WHERE type(link) = 'SAID' OR link.audience IN audiences
  WITH person, max([m.at, m.seq,
    CASE type(link) WHEN 'SAID' THEN 'spoke' WHEN 'MENTIONS' THEN 'mentioned' ELSE 'addressed' END
  ]) AS last
  RETURN [person.id, person.name, last[2]]
  ORDER BY last DESC, person.id
} AS recent
RETURN {
  audiences: audiences, public: room.public, roster: own_roster.id,
  first: head(COLLECT {
    MATCH (given:Person {tenant: $tenant, agent: $agent, id: $people[0]})
    RETURN coalesce(head([(given)-[:MERGED_INTO]->(kept) | kept.id]), given.id)
  }),
  strangers: COLLECT {
    UNWIND CASE WHEN size(named) < size($people) THEN $people ELSE [] END AS id
    OPTIONAL MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
    WITH id, given
    WHERE given IS NULL
    RETURN id
  },
  has_taglines: EXISTS {
    (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'}) WHERE brain.has_taglines
  },
  talk: [m IN reverse(latest[..$window]) | [
    m.at.epochSeconds * 1000000 + m.at.microsecond, m.seq, left(m.text, 1000), m.valence, m.regard,
    m.read_as, m.certainty
  ]],
  hints: COLLECT {
    UNWIND named + [stay IN stays | startNode(stay)] AS person
    MATCH (hint)-[:AROUND]->(person)
    WHERE hint.audience IN audiences
    WITH DISTINCT hint, person
    RETURN {id: hint.id, topic: hint.topic, around: person.id}
    ORDER BY hint.seq DESC
  },
  present: [person IN named | [person.id, person.name, false]] + [stay IN stays | [
    startNode(stay).id, startNode(stay).name,
    stay.first_epoch = 0 OR coalesce(stay.history, room.history = 'open')
  ]],
  recent: recent,
  names: COLLECT {
    UNWIND $keys AS key
    MATCH (name:Name {tenant: $tenant, agent: $agent, key: key})-[:NAMES]->(person)
    USING INDEX SEEK name:Name(tenant, agent, key)
    RETURN {person: person.id, name: person.name, words: name.words, declared: name.declared}
  }
} AS scene
