// Counts profiles again from their signals. What an LLM wrote of them goes, to be written anew.
// Those of somebody who is being erased are about to go, and are not counted.
// Example: {ids: ['9f…:3c…']}
// Unfiltered: it only writes.
UNWIND $ids AS id
MATCH (profile:Profile {tenant: $tenant, agent: $agent, id: id})
SET profile += {
  summary: null, style: null, topics: null, lease: null, leased_until: null, read_at: null
}
WITH profile
WHERE NOT EXISTS { (profile)-[:PROFILES]->()<-[:ERASING]-() }
CALL (profile) {
  MATCH (s)-[:COUNTED_IN]->(profile)
  WITH count(s) AS signals, min(s.at) AS first_at, max(s.at) AS last_at, sum(s.quality) AS quality,
    sum(s.texts) AS texts, sum(s.words) AS words, sum(s.questions) AS questions,
    sum(s.emoji) AS emoji, sum(s.formality) AS formality
  SET profile += {
    signals: signals, unread: signals, first_at: first_at, last_at: last_at, quality: quality,
    texts: texts, words: words, questions: questions, emoji: emoji, formality: formality
  }
}
WITH profile
WHERE profile.signals = 0
DETACH DELETE profile
