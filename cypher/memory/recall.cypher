// The $count visible memories that best answer a search. Each Lucene query of $searches is held to
// visible audiences by its scope tokens, so hidden matches take no place among the best $depth.
//
//   own    = the match's BM25 score, plus $meaning times how many standard deviations its cosine
//            with $vector lies above the mean of the visible ones, if that is over 1
//   score  = (own + 0.5 * the better neighbour's own + 0.3 * the best three owns of its situation)
//            * (1 + importance) * (1.5 if $speaker said it)
//            * (1 + 0.3 * (0.5 - distance / sqrt(12)), if there is a $mood)
//
// The distance is from the mood's pleasure, arousal and dominance to the memory's valence, salience
// and half its regard.
//
// With $strict, a neighbour that is no match itself is given only if it follows a question.
// Example: {searches: ['+scope:(5e…)^0 +terms:("parti")'], audiences: ['everyone'], vector: null,
//   embedder: null, meaning: 1.0, speaker: null, as_of: null, skip: [], question: null, count: 10,
//   depth: 100, strict: false, mood: [0.2, 0.0, 0.1]}
// Unfiltered (matched, next, situation): a match and its neighbours are filtered as `m`, and a
// situation only groups visible matches.
WITH coalesce(datetime($as_of), datetime('9999-12-31T23:59:59.999999Z')) AS as_of
CALL (as_of) {
  UNWIND $searches AS search
  CALL (search, as_of) {
    CALL db.index.fulltext.queryNodes('graphbrain_memory_terms', search) YIELD node AS m, score
    WHERE m.at <= as_of
    RETURN m, score
    LIMIT $depth
  }
  RETURN m, score
  UNION ALL
  @each_audience(id)
  WITH as_of, id
  WHERE $vector IS NOT NULL
  MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
  MATCH (m)-[:VISIBLE_TO]->(audience)
  WHERE m.embedder = $embedder AND size(m.embedding) = size($vector) AND m.at <= as_of
  WITH m, vector.similarity.cosine(m.embedding, $vector) AS likeness
  WHERE likeness IS NOT NULL
  WITH m, likeness
  ORDER BY likeness DESC
  WITH collect([m, likeness])[..$depth] AS best, avg(likeness) AS mean, stDev(likeness) AS spread
  UNWIND best AS hit
  // Among a few memories the mean says little, so it is drawn toward that of unrelated texts.
  WITH hit[0] AS m, hit[1] AS likeness, size(best) AS n, mean, spread
  WITH m, (likeness - (n * mean + 3 * 0.55) / (n + 3)) / ((n * spread + 3 * 0.05) / (n + 3)) AS z
  WHERE z > 1
  RETURN m, $meaning * z AS score
}
WITH as_of, m, sum(score) AS own
WHERE m.tenant = $tenant AND m.agent = $agent AND @visible(m)
  AND NOT m.id IN $skip
WITH as_of, m, own, head([(m)-[:PART_OF]->(situation) | situation]) AS situation
ORDER BY own DESC
WITH as_of, coalesce(situation, m) AS stretch, collect([m, own]) AS hits
WITH as_of, hits, reduce(total = 0.0, hit IN hits[..3] | total + hit[1]) AS around
UNWIND hits AS hit
WITH as_of, hit[0] AS matched, hit[1] AS own, around
UNWIND [[matched, own, 0.0, true]] + [(matched)-[after:AFTER]-(next) | [next, 0.0, own,
  CASE WHEN $strict AND startNode(after) = next
    THEN matched.text CONTAINS '?' OR matched.text CONTAINS '？' ELSE false END
]] AS share
WITH as_of, share[0] AS m, max(share[3]) AS direct,
  max(share[1]) + 0.5 * max(share[2]) + 0.3 * max(around) AS score
WITH as_of, m, direct, score * (1 + m.importance) * CASE WHEN $speaker IS NOT NULL AND EXISTS {
  (speaker)-[:SAID]->(m) WHERE speaker.id = $speaker
} THEN 1.5 ELSE 1 END * CASE WHEN $mood IS NULL THEN 1 ELSE 1 + 0.3 * (0.5 - sqrt((
  ($mood[0] - coalesce(m.valence, 0)) ^ 2 + ($mood[1] - coalesce(m.salience, 0)) ^ 2
  + ($mood[2] - coalesce(m.regard, 0) / 2.0) ^ 2
) / 12)) END AS score
ORDER BY score DESC, m.seq DESC
WHERE (direct OR NOT $strict) AND @visible(m) AND m.at <= as_of AND m.text <> ''
  AND NOT m.id IN $skip AND ($question IS NULL OR m.text <> $question)
WITH m, score
LIMIT $count
RETURN collect([
  m.message_id, m.room, head([(speaker)-[:SAID]->(m) | [speaker.id, speaker.name]]), m.text,
  @micros(m.at), m.utc_offset, score
]) AS found
