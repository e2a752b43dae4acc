// What each audience of $asked knows, and the roles that are needed to tell whom a message means.
//
//   views    for each audience, [listeners, audiences, acquaintances]. The listeners are null if
//            there are more than $crowd, or if the room is open. The audiences are its `own`, and
//            those that all listeners may hear; in an open room, only those of the room's `past`.
//            The acquaintances are those of $candidates whom the listeners have heard of.
//   roles    the roles of $people and of their relatives of $kinds that any of those audiences may
//            hear, and with $with_chains those of the relatives' relatives too
//   people   $people and the people in those roles, as [id, name, declared gender, whether they
//            once had no name]
//   kept     each of $people as [id, id after merges]
//
// Example: {asked: [{room: 'home', epoch: 0, history: 'closed', people: [], own: ['everyone'],
//   past: null}], crowd: 150, candidates: [], people: ['ana'], kinds: ['parent'], with_chains: true}
WITH COLLECT {
  UNWIND $asked AS asked
  WITH asked, COLLECT {
    MATCH (room:Room {tenant: $tenant, agent: $agent, id: asked.room})
    MATCH (member)-[stay:MEMBER_OF]->(room)
    WHERE @takes_in(asked, stay)
    RETURN DISTINCT @start_id(stay, member)
    LIMIT $crowd + 1
  } AS members
  WITH asked, members + [id IN asked.people WHERE NOT id IN members] AS ids
  WITH asked, CASE WHEN 0 < size(ids) <= $crowd THEN ids END AS ids
  WITH asked, ids, COLLECT {
    UNWIND ids AS id
    MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
    RETURN @kept(given)
  } AS found
  WITH asked, ids, CASE WHEN size(found) = size(ids) THEN found ELSE [] END AS people
  WITH asked, ids, people, @audiences_of(people, null) AS heard
  WITH CASE WHEN asked.past IS NULL THEN ids END AS ids,
    CASE WHEN asked.past IS NULL THEN people ELSE [] END AS listeners,
    asked.own + [id IN heard WHERE NOT id IN asked.own AND coalesce(id IN asked.past, true)] AS heard
  RETURN [ids, heard, COLLECT {
    UNWIND $candidates AS id
    MATCH (candidate:Person {tenant: $tenant, agent: $agent, id: id})
    WHERE @is_known_to(candidate, listeners, heard)
    RETURN id
  }]
} AS views, COLLECT {
  UNWIND $people AS id
  MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
  RETURN {id: id, person: @kept(given)}
} AS given
WITH views, given, COLLECT {
  UNWIND views AS view
  UNWIND view[1] AS id
  RETURN DISTINCT id
} AS audiences
WITH views, given, COLLECT {
  UNWIND [entry IN given | entry.person] AS person
  MATCH (person)
    (()-[step:RELATED]-() WHERE step.kind IN $kinds AND @visible_to(step, audiences)){0,2} (near)
  WHERE $with_chains OR size(step) < 2
  WITH DISTINCT near
  MATCH (near)-[role:RELATED]-()
  WHERE @visible_to(role, audiences)
  RETURN DISTINCT role
} AS roles
RETURN {
  views: views,
  kept: [entry IN given | [entry.id, entry.person.id]],
  roles: [role IN roles | [
    role.id, startNode(role).id, endNode(role).id, role.role, role.kind, role.inverse, role.bond,
    role.gender, role.since, role.until, role.at, role.seq, role.how, role.audience
  ]],
  people: COLLECT {
    UNWIND [entry IN given | entry.person] + [role IN roles | startNode(role)]
      + [role IN roles | endNode(role)] AS person
    WITH DISTINCT person
    RETURN [person.id, person.name, person.gender, person.unnamed_as IS NOT NULL]
  }
} AS known
