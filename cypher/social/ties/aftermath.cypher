// What each of two people has visibly said since their quarrel began, oldest first, for finding an
// apology and its acceptance. Each message is [speaker, epoch milliseconds, text, whether it is said
// to the other, whether it is sharp with them]. What is plainly said to a third person is left out.
// Example: {length: 500, quarrels: [{a: 'ana', b: 'ben', since: 1772442000000}],
//           audiences: ['everyone']}
UNWIND $quarrels AS quarrel
MATCH (a:Person {tenant: $tenant, agent: $agent, id: quarrel.a})
MATCH (b:Person {tenant: $tenant, agent: $agent, id: quarrel.b})
RETURN collect([a.id, b.id, COLLECT {
  UNWIND [[a, b], [b, a]] AS ends
  WITH ends[0] AS speaker, ends[1] AS other
  MATCH (speaker)-[:SAID]->(m)
  WHERE m.at.epochMillis >= quarrel.since AND @visible(m)
  WITH speaker, m, [(m)-[link:ADDRESSED]->(person) WHERE @visible(link)
    | {is_other: person = other, is_guess: link.how = 'follow', is_sharp: link.regard < 0}] AS links
  WITH speaker, m, links, head([link IN links WHERE link.is_other]) AS theirs
  WHERE theirs IS NOT NULL OR all(link IN links WHERE link.is_guess)
  RETURN [
    speaker.id, m.at.epochMillis, left(coalesce(@shown(m), ''), $length),
    theirs IS NOT NULL, coalesce(theirs.is_sharp, false)
  ]
  ORDER BY m.at, m.seq
}]) AS aftermaths
