// The $count visible memories that best answer a search, and the lines around the first $wide. Each
// Lucene query is held to visible audiences by its scope tokens, so hidden matches take no place
// among the best $depth. A memory's `own` score is the sum of:
//
//   its BM25 score in each of $searches, times that search's weight
//   the best BM25 score, in $fact_searches, of a fact read in it with a confidence over $doubted
//   the weight of each of $periods, which find the memories said on some days, or about them
//   1, if it is by or about one of $about
//   its points in $alike, a list of [id, points] by meaning, and less for a text of under 30
//     characters, whose vector says little
//
//   score = (own + 0.5 * the better neighbour's own + 0.3 * the best three owns of its situation)
//           * (1 + importance) * (1 + its age in months) ^ -0.15
//           * (1.5 if $favoured said it, 0.7 if the agent did)
//           * (1 + 0.3 * (0.5 - distance / sqrt(12)), if there is a $mood)
//
// The distance is from the mood's pleasure, arousal and dominance to the memory's valence, salience
// and half its regard. $since, $as_of and $speaker leave out all that does not fit them.
// Example: {searches: [['+scope:(5e…)^0 +terms:("parti")', 1.0]], fact_searches: [], periods: [],
//   about: [], audiences: ['everyone'], alike: [], doubted: 0.4,
//   favoured: null, speaker: null, since: datetime(), as_of: datetime(), now: 1772442000, skip: [],
//   count: 10, question: null, wide: 0, depth: 100, mood: [0.2, 0.0, 0.1]}
// Unfiltered (matched, next, reply, situation): a match and its neighbours are filtered as `m`, and a
// situation only groups visible matches.
WITH datetime($since) AS since, datetime($as_of) AS as_of, head(COLLECT {
  MATCH (given:Person {tenant: $tenant, agent: $agent, id: $speaker})
  RETURN @kept(given)
}) AS speaker
CALL (since, as_of, speaker) {
  UNWIND $searches AS search
  CALL (search, since, as_of, speaker) {
    CALL db.index.fulltext.queryNodes('graphbrain_memory_terms', search[0]) YIELD node AS m, score
    WHERE @fits(m, since, as_of, speaker)
    RETURN m, score
    LIMIT $depth
  }
  RETURN m, search[1] * score AS score, null AS fact
  UNION ALL
  UNWIND $fact_searches AS search
  CALL (search) {
    CALL db.index.fulltext.queryNodes('graphbrain_fact_terms', search) YIELD node AS s, score
    WHERE s.text IS NOT NULL AND s.confidence > $doubted AND @visible(s)
    RETURN s, score
    LIMIT $depth
  }
  WITH @message_of(s) AS m, max([score, s.text]) AS best
  RETURN m, best[0] AS score, best[1] AS fact
  UNION ALL
  UNWIND $periods AS period
  CALL (period) {
    CALL db.index.fulltext.queryNodes('graphbrain_memory_terms', period[0]) YIELD node AS m
    RETURN m
    ORDER BY m.importance DESC, m.seq DESC
    LIMIT $depth
  }
  RETURN m, period[1] AS score, null AS fact
  UNION ALL
  UNWIND $about AS id
  MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
  MATCH (person)-[link:SAID|MENTIONS]-(m)
  WHERE @visible(m) AND (link:SAID OR @visible(link)) AND @fits(m, since, as_of, speaker)
  WITH DISTINCT m
  ORDER BY m.seq DESC
  LIMIT $depth
  RETURN m, 1.0 AS score, null AS fact
  UNION ALL
  UNWIND $alike AS hit
  MATCH (m:Memory {tenant: $tenant, agent: $agent, id: hit[0]})
  RETURN m, hit[1] * size(left(m.text, 30)) / 30 AS score, null AS fact
}
WITH since, as_of, speaker, m, sum(score) AS own, max(fact) AS fact
WHERE m.tenant = $tenant AND m.agent = $agent AND @visible(m) AND since <= m.at <= as_of
// The $question itself is no match, but if it was asked before, its answer is.
WITH since, as_of, speaker, m, own, fact, $question IS NOT NULL AND @shown(m) = $question AS is_asked
WITH since, as_of, speaker, fact, CASE WHEN is_asked THEN own / 2 ELSE own END AS own,
  CASE WHEN is_asked THEN head([(m)<-[:AFTER]-(reply) | reply]) ELSE m END AS m
WHERE @visible(m) AND ($skip = [] OR NOT m.id IN $skip)
OPTIONAL MATCH (m)-[:PART_OF]->(situation)
WITH since, as_of, speaker, m, own, fact, situation
ORDER BY own DESC
WITH since, as_of, speaker, coalesce(situation, m) AS stretch, collect([m, own, fact]) AS hits
WITH since, as_of, speaker, hits, reduce(total = 0.0, hit IN hits[..3] | total + hit[1]) AS around
UNWIND hits AS hit
WITH since, as_of, speaker, hit[0] AS matched, hit[1] AS own, hit[2] AS fact, around
UNWIND [[matched, own, 0.0, fact]] + [(matched)-[:AFTER]-(next) | [next, 0.0, own, null]] AS share
WITH since, as_of, speaker, share[0] AS m, max(share[3]) AS fact, max(share[1]) > 0 AS is_match,
  max(share[1]) + 0.5 * max(share[2]) + 0.3 * max(around) AS score
OPTIONAL MATCH (by)-[:SAID]->(m)
WITH since, as_of, speaker, m, fact, is_match, score * (1 + m.importance)
  * (1 + abs($now - m.at.epochSeconds) / 2592000.0) ^ -0.15
  * CASE by.id WHEN $favoured THEN 1.5 WHEN $agent THEN 0.7 ELSE 1 END
  * CASE WHEN $mood IS NULL THEN 1 ELSE 1 + 0.3 * (0.5 - sqrt((
    ($mood[0] - coalesce(m.valence, 0)) ^ 2 + ($mood[1] - coalesce(m.salience, 0)) ^ 2
    + ($mood[2] - coalesce(m.regard, 0) / 2.0) ^ 2
  ) / 12)) END AS score
ORDER BY score DESC, m.seq DESC
WHERE @visible(m) AND @fits(m, since, as_of, speaker) AND m.text <> '' AND NOT m.id IN $skip
WITH m, fact, is_match, score
LIMIT $count
@with_exchanges(m, score, fact, is_match)
