// The $count visible messages that most plainly take up an earlier exchange, with the lines around
// them. Each of $clues is a word of such an exchange: its Lucene queries, its weight, and the time at
// which it was said, after which $pause seconds must pass. A word is a clue only if at most $rare visible messages have it, and its
// weight is shared among them.
// Example: {audiences: ['everyone'], pause: 7200, rare: 5, count: 3, wide: 3, skip: [],
//   clues: [{searches: ['+scope:(5e…)^0 +terms:("tutor")'], weight: 4.2, after: datetime()}]}
UNWIND $clues AS clue
WITH clue, COLLECT {
  UNWIND clue.searches AS search
  CALL db.index.fulltext.queryNodes('graphbrain_memory_terms', search, {limit: $rare + 1})
  YIELD node AS m
  WHERE m.tenant = $tenant AND m.agent = $agent AND @visible(m)
  RETURN m
} AS bearers
WHERE size(bearers) <= $rare
UNWIND bearers AS m
WITH m, clue.weight / sqrt(size(bearers)) AS share
WHERE m.at > datetime(clue.after) + duration({seconds: $pause}) AND NOT m.id IN $skip
WITH m, sum(share) AS score, null AS fact, true AS is_match
ORDER BY score DESC, m.seq DESC
LIMIT $count
@with_exchanges(m, score, fact, is_match)
