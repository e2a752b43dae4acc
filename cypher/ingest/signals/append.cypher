// Stores signals with their edges, adds UserModel's to their profiles, and deletes the checkpoints
// that a late one invalidates. $first is the earliest new id of each service. A fact that the
// host has retracted from its message is left out.
// Example: {first: {mood: 'mood:10…'}, signals: [{id: 'mood:10…', evidence: null,
//   properties: {service: 'mood', pleasure: 0.2}, times: {at: datetime()}}]}
CALL () {
  MATCH (n:Mood {tenant: $tenant, agent: $agent}) USING INDEX SEEK n:Mood(tenant, agent, id)
  WHERE n.id >= $first.mood
  DELETE n
}
CALL () {
  MATCH (n:Personality {tenant: $tenant, agent: $agent})
  USING INDEX SEEK n:Personality(tenant, agent, id)
  WHERE n.id >= $first.personality
  DELETE n
}
CALL () {
  MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
  WHERE $first.mental_model IS NOT NULL
  SET brain.fact_embedder = null
}
UNWIND $signals AS new
OPTIONAL MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: new.evidence})
WITH new, memory
WHERE none(gone IN coalesce(memory.retracted_facts, [])
  WHERE gone = new.id OR gone = coalesce(new.properties.slot, ''))
CREATE (signal:Signal {tenant: $tenant, agent: $agent, id: new.id})
SET signal += new.properties
FOREACH (key IN keys(new.times) | SET signal[key] = datetime(new.times[key]))
FOREACH (_ IN CASE new.properties.kind WHEN 'belief' THEN [1] END | SET signal:Belief)
FOREACH (_ IN CASE new.properties.kind WHEN 'desire' THEN [1] END | SET signal:Desire)
FOREACH (_ IN CASE new.properties.kind WHEN 'intention' THEN [1] END | SET signal:Intention)
FOREACH (_ IN CASE WHEN memory IS NOT NULL THEN [1] END | CREATE (signal)-[:EVIDENCE]->(memory))
WITH new, signal
CALL (new, signal) {
  UNWIND [[new.about, null], new.holder] AS link
  WITH link WHERE link[0] IS NOT NULL
  MATCH (person:Person {tenant: $tenant, agent: $agent, id: link[0]})
  FOREACH (_ IN CASE WHEN link[1] IS NULL THEN [1] END | CREATE (signal)-[:ABOUT]->(person))
  FOREACH (_ IN CASE link[1] WHEN 'BELIEVES' THEN [1] END | CREATE (person)-[:BELIEVES]->(signal))
  FOREACH (_ IN CASE link[1] WHEN 'DESIRES' THEN [1] END | CREATE (person)-[:DESIRES]->(signal))
  FOREACH (_ IN CASE link[1] WHEN 'INTENDS' THEN [1] END | CREATE (person)-[:INTENDS]->(signal))
}
@link_fact(signal, new)
WITH new.profile AS of, signal
WHERE of IS NOT NULL
WITH of, signal.audience AS audience, collect(signal) AS signals, min(signal.at) AS first_at,
  max(signal.at) AS last_at, sum(signal.quality) AS quality, sum(signal.texts) AS texts,
  sum(signal.words) AS words, sum(signal.questions) AS questions, sum(signal.emoji) AS emoji,
  sum(signal.formality) AS formality
MERGE (profile:Profile {tenant: $tenant, agent: $agent, id: of[0]})
ON CREATE SET profile += {
  audience: audience, signals: 0, unread: 0, first_at: first_at, last_at: last_at, quality: 0.0,
  texts: 0, words: 0, questions: 0, emoji: 0, formality: 0
}
SET profile += {
  signals: profile.signals + size(signals), unread: profile.unread + size(signals),
  first_at: CASE WHEN first_at < profile.first_at THEN first_at ELSE profile.first_at END,
  last_at: CASE WHEN last_at > profile.last_at THEN last_at ELSE profile.last_at END,
  quality: profile.quality + quality, texts: profile.texts + texts, words: profile.words + words,
  questions: profile.questions + questions, emoji: profile.emoji + emoji,
  formality: profile.formality + formality
}
FOREACH (signal IN signals | CREATE (signal)-[:COUNTED_IN]->(profile))
WITH of, profile, signals
WHERE profile.signals = size(signals)
MATCH (person:Person {tenant: $tenant, agent: $agent, id: of[1]})
CREATE (profile)-[:PROFILES]->(person)
