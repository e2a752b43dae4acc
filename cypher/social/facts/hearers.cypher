// Who heard the signals $ids when they were said, as [signal ids, people's ids]. A later grant of
// history or a share does not count. A public message was heard by the members of its room, and a
// host's public signal by everybody. It checks $people, and up to $others more of each signal's
// listeners.
// Example: {ids: ['mental_model:10…'], people: ['ben'], others: 12}
// Unfiltered (m, s): the caller passes only visible signals, and `m` is their evidence.
UNWIND $ids AS id
MATCH (s:Signal {tenant: $tenant, agent: $agent, id: id})
WITH s, @message_of(s) AS m
WITH coalesce(m.heard_in, s.audience) AS heard_in, m.epoch AS epoch,
  CASE WHEN m.epoch IS NOT NULL THEN head([(m)-[:SAID_IN]->(room) | room]) END AS room,
  collect(s.id) AS ids
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: heard_in})
WITH collect({
  ids: ids, audience: audience, epoch: coalesce(epoch, audience.epoch), roster: coalesce(
    head([(room)-[:FOLLOWS]->(leader) | leader]), room, head([(audience)-[:OF]->(own) | own]))
}) AS hearings
WITH hearings, COLLECT {
  UNWIND $people AS id
  MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
  RETURN person
  UNION
  UNWIND CASE $others WHEN 0 THEN [] ELSE hearings END AS hearing
  WITH hearing.audience AS audience, hearing.roster AS roster, hearing.epoch AS epoch
  CALL (audience, roster, epoch) {
    UNWIND [(person)-[:IN]->(audience) | person] + coalesce([(person)-[stay:MEMBER_OF]->(roster)
      WHERE @was_member(stay, epoch) | person], []) AS person
    WITH DISTINCT person
    WHERE person.name <> '' AND person.id <> $agent
    RETURN person
    ORDER BY person.id
    LIMIT $others
  }
  RETURN person
} AS people
UNWIND hearings AS hearing
WITH people, hearing.ids AS ids, hearing.audience AS audience, hearing.roster AS roster,
  hearing.epoch AS epoch
WITH people, collect([ids, [person IN people
  WHERE audience.kind = 'everyone' AND roster IS NULL
    OR EXISTS { (person)-[:IN]->(audience) }
    OR EXISTS {
      (person)-[stay:MEMBER_OF]->(roster)
      WHERE @was_member(stay, epoch)
    }
  | person.id]]) AS heard
RETURN heard, [person IN people | [person.id, person.name]] AS names
