// A person's visible profiles, summed. `written` is the latest that an LLM wrote of any of them, and
// `latest` their last $count signals, as [text, topics, the names of whom it links]. Times are in
// epoch microseconds.
// Example: {person: 'ana', audiences: ['everyone'], count: 0}
// Unfiltered (m, s): the signals of a visible profile, which have its audience, and their evidence.
MATCH (given:Person {tenant: $tenant, agent: $agent, id: $person})
WITH @kept(given) AS person
MATCH (p)-[:PROFILES]->(person)
WHERE @visible(p)
WITH person, p
ORDER BY p.read_at DESC, p.signals DESC, p.id
WITH person, collect(p) AS profiles, sum(p.signals) AS signals, sum(p.quality) AS quality,
  min(p.first_at) AS first, max(p.last_at) AS last,
  [sum(p.texts), sum(p.words), sum(p.questions), sum(p.emoji), sum(p.formality)] AS manner
RETURN {
  person: person.id, name: person.name, signals: signals, quality: quality, manner: manner,
  first_at: @micros(first),
  last_at: @micros(last),
  written: head([p IN profiles WHERE coalesce(p.summary, p.style, p.topics) IS NOT NULL
    | p {.summary, .style, .topics}]),
  latest: COLLECT {
    UNWIND CASE $count WHEN 0 THEN [] ELSE profiles END AS p
    MATCH (s)-[:COUNTED_IN]->(p)
    WITH s
    ORDER BY s.id DESC
    LIMIT $count
    RETURN [coalesce(s.text, head([(s)-[:EVIDENCE]->(m) | @shown(m)])), s.topics,
      [(s)-[:EVIDENCE]->()-[link:ADDRESSED|MENTIONS]->(other)
        WHERE @visible(link) | other.name]]
  }
} AS profile
