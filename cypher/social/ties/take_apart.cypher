// Deletes the TALKS_TO and TALKS_ABOUT edges between two people, so that they can be counted again.
// Gives what each of their messages adds, as
// [speaker, person, is a mention, audience, epoch microseconds, regard, salience, start of the text].
// Example: {a: 'ana', b: 'ben', length: 500}
// Unfiltered: each message comes with its audience, and is counted again under it.
WITH COLLECT {
  UNWIND [$a, $b] AS id
  MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
  RETURN @kept(given)
} AS pair
WHERE size(pair) = 2
UNWIND CASE WHEN pair[0] = pair[1] THEN [pair] ELSE [pair, reverse(pair)] END AS ends
WITH ends[0] AS a, ends[1] AS b
CALL (a, b) {
  MATCH (a)-[tie:TALKS_TO|TALKS_ABOUT]->(b)
  DELETE tie
}
MATCH (a)-[said:SAID]->(m)-[link:ADDRESSED|MENTIONS]->(b)
WHERE NOT (a:Agent AND link:MENTIONS)
RETURN collect([
  @start_id(said, a), @end_id(link, b), link:MENTIONS, link.audience,
  @micros(m.at), coalesce(link.regard, 0.0),
  CASE WHEN m.salient THEN m.salience ELSE 0.0 END, left(coalesce(@shown(m), ''), $length)
]) AS contributions
