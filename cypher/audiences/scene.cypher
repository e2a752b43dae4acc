// Who is present, which audiences they are all in, and who is active in their latest messages. It
// is one query because every prompt needs all of it. With a null $room it gives only the audiences.
// It gives one map, with these keys among others:
//
//   audiences  the ids of the audiences that take in everybody present. A public room, or somebody
//              who is not in the graph, has heard only what is public
//   alone      with $alone, the audiences of the first of $people, if others are listening too
//   present    $people and, with $members, the room's own, as [id, name, there from the start]
//   recent     who spoke, was addressed or was mentioned in the room's last $count visible
//              messages, newest first, as [id, name, how]
//   talk       its last $window visible messages, oldest first, for reading the situation
//   hints      the visible topics to avoid around those present, newest first
//   first      the id of the person whom the first of $people stands for, after merges
//   strangers  those of $people who are not in the graph
//   names      the names filed under $keys, the words of the message being answered, each with
//              whether those present have heard of its bearer
//   nicknames  with $keys, the visible facts in the slot $nicknames, as [id, name, nickname]
//   offsets    who said each of the latest messages, and at which UTC offset
//   requests   what the first of $people has just asked for here, and the agent has not answered
//   agent      the words of each of the agent's names
//   roles      those of the first of $people that hold at $roles_at, unless that is null
//
// $reach is how many messages to look at for `recent` and `talk`.
// Example: {people: ['ben'], room: 'home', members: true, count: 8, window: 14, reach: 14,
//           keys: ['is', 'ana', 'in'], roles_at: null, nicknames: '9f…', now: datetime(), alone: true}

// 1. Who is present.
OPTIONAL MATCH (room:Room {tenant: $tenant, agent: $agent, id: $room})
WITH room, @roster(room) AS own_roster, COLLECT {
  UNWIND $people AS id
  MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
  RETURN @kept(given)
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
WITH room, own_roster, named, stays, people, COLLECT {
  UNWIND [people] + CASE WHEN $alone AND (people = [] OR any(person IN people WHERE person <> named[0]))
    THEN [named[..1]] ELSE [] END AS group
  WITH group, datetime($now) AS now
  RETURN @audiences_of(group, now)
} AS heard
WITH room, own_roster, named, stays, people, heard[0] AS audiences, heard[1] AS alone

// 3. The latest talk, and who is at the centre of it.
WITH room, own_roster, named, stays, people, audiences, alone, COLLECT {
  WITH CASE $reach WHEN 0 THEN [] ELSE audiences END AS searched
  @latest_in_room(m, searched, $reach)
  RETURN m
  ORDER BY m.at DESC, m.seq DESC
  LIMIT $reach
} AS latest
WITH room, own_roster, named, stays, people, audiences, alone, latest, COLLECT {
  UNWIND latest[..$count] AS m
  MATCH (m)-[link:SAID|ADDRESSED|MENTIONS]-(person)
  WHERE type(link) = 'SAID' OR @visible_to(link, audiences)
  WITH person, max([m.at, m.seq,
    CASE type(link) WHEN 'SAID' THEN 'spoke' WHEN 'MENTIONS' THEN 'mentioned' ELSE 'addressed' END
  ]) AS last
  RETURN [person.id, person.name, last[2]]
  ORDER BY last DESC, person.id
} AS recent
RETURN {
  audiences: audiences, alone: alone, public: room.public, roster: own_roster.id,
  first: head(COLLECT {
    MATCH (given:Person {tenant: $tenant, agent: $agent, id: $people[0]})
    RETURN @kept(given).id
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
    @micros(m.at), m.seq, left(@shown(m), 1000), m.valence, m.regard,
    m.read_as, m.certainty
  ]],
  hints: COLLECT {
    UNWIND named + [stay IN stays | startNode(stay)] AS person
    MATCH (hint)-[:AROUND]->(person)
    WHERE @visible_to(hint, audiences)
    WITH DISTINCT hint, person
    RETURN {id: hint.id, topic: hint.topic, around: person.id}
    ORDER BY hint.seq DESC
  },
  present: [person IN named | [person.id, person.name, false]] + [stay IN stays | [
    startNode(stay).id, startNode(stay).name,
    stay.first_epoch = 0
  ]],
  recent: recent,
  names: COLLECT {
    UNWIND $keys AS key
    MATCH (name:Name {tenant: $tenant, agent: $agent, key: key})-[:NAMES]->(person)
    USING INDEX SEEK name:Name(tenant, agent, key)
    RETURN {
      person: person.id, name: person.name, words: name.words, declared: name.declared,
      also: [(other)-[:NAMES]->(person) | other.words],
      is_known: CASE WHEN NOT name.declared THEN @is_known_to(person, people, audiences) END
    }
  },
  nicknames: COLLECT {
    MATCH (fact:Signal {tenant: $tenant, agent: $agent, slot: $nicknames})
    USING INDEX SEEK fact:Signal(tenant, agent, slot, id)
    WHERE fact.id IS NOT NULL AND $keys <> [] AND @visible_to(fact, audiences)
    WITH fact, coalesce(@subject_of(fact), @holder_of(fact)) AS person
    RETURN [person.id, person.name, fact.value]
    ORDER BY fact.id DESC
    LIMIT 200
  },
  offsets: [m IN latest | [head([(speaker)-[:SAID]->(m) | speaker.id]), m.utc_offset]],
  requests: COLLECT {
    UNWIND CASE $reach WHEN 0 THEN [] ELSE named[..1] END AS viewer
    MATCH (viewer)-[:ASKED]->(request:Request {room: $room})
    WHERE @visible_to(request, audiences) AND request.outcome <> 'undone'
    WITH viewer, request, [m IN latest WHERE m.seq > request.seq | head([(by)-[:SAID]->(m) | by])] AS since
    WHERE size(since) < 6 AND none(by IN since WHERE by.id = $agent)
      AND size([by IN since WHERE by = viewer]) < 2
    RETURN [coalesce(request.notice, request.outcome), request.to, request.after]
    ORDER BY request.seq DESC, request.id
    LIMIT 3
  },
  agent: COLLECT {
    MATCH (name)-[:NAMES]->(:Person {tenant: $tenant, agent: $agent, id: $agent}) RETURN name.words
  },
  roles: COLLECT {
    WITH datetime($roles_at) AS now
    UNWIND CASE WHEN now IS NULL THEN [] ELSE named[..1] END AS viewer
    @roles_of(viewer, now, audiences)
  }
} AS scene
