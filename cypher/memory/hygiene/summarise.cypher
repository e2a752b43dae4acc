// Makes a summary of $sources, or adds them to the one with this id. It has the time of the latest
// of all its sources, their mean feeling and their greatest salience. memory/hygiene/word gives it its
// text. Returns the number of its sources and the local date of the first.
// Example: {id: '9f…', message_id: 'summary-5e…', sources: ['7a…', '1b…'], audience: '3c…',
//           scope: '5e… 7a…', seq: 7, importance: 0.4, uses: 1}
// Unfiltered: it writes a summary from memories that all have its audience.
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: $audience})
MERGE (summary:Memory {tenant: $tenant, agent: $agent, id: $id})
SET summary += {
  kind: 'summary', message_id: $message_id, audience: $audience, heard_in: $audience,
  scope: $scope, seq: $seq, importance: $importance, uses: $uses, compared: true, forgotten: null
}
MERGE (summary)-[:VISIBLE_TO]->(audience)
WITH summary
CALL (summary) {
  UNWIND $sources AS id
  MATCH (source:Memory {tenant: $tenant, agent: $agent, id: id})
  MERGE (summary)-[:EVIDENCE]->(source)
}
MATCH (summary)-[:EVIDENCE]->(source)
WITH summary, source
ORDER BY source.at, source.seq
WITH summary, collect(source) AS sources, avg(source.valence) AS valence,
  avg(source.regard) AS regard, max(source.salience) AS salience, max(source.salient) AS salient
WITH summary, sources, valence, regard, salience, salient, sources[0] AS first, sources[-1] AS last
SET summary += {
  at: last.at, utc_offset: last.utc_offset,
  valence: valence, regard: regard, salience: salience, salient: salient
}
RETURN [size(sources), toString(date(first.at + duration({seconds: first.utc_offset})))] AS extent
