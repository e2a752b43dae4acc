// What the agent might bring up with $present, from what they may all know.
//
//   plans    their intentions whose date fell between $due_from and $due_until, and of which they have
//            said nothing since, as [id, holder, name, key, quote, at, due, room, message id]
//   quiet    those last heard from before $heard_before, as [id, name, when, signals, quality]
//   notices  the host's signals with ids between $first and $last, as [id, text, topic, novelty,
//            motivation]
//
// Times come back in epoch microseconds.
// Example: {present: ['ana'], audiences: ['everyone'], due_from: datetime(), due_until: datetime(),
//           heard_before: 1772442000, first: 'inner_life:10…', last: 'inner_life:11…', count: 50}
// Unfiltered (m, p, tie): `m` is the evidence of a visible signal, and the other two are filtered
// as `tally`.
RETURN COLLECT {
  @each_audience(audience)
  MATCH (s:Signal {tenant: $tenant, agent: $agent, audience: audience})
  USING INDEX SEEK s:Signal(tenant, agent, audience, fresh_at, id)
  WHERE datetime($due_from) <= s.fresh_at <= datetime($due_until) AND s.id IS NOT NULL
    AND s.due > s.at AND s.value <> false
  MATCH (holder)-[:INTENDS]->(s)
  WHERE holder.id IN $present AND NOT EXISTS {
    (holder)-[:INTENDS]->(later)
    WHERE later.slot = s.slot AND later.id > s.id AND @visible(later)
      AND (later.due IS NOT NULL OR later.value = false OR later.at > s.due)
  }
  RETURN [s.id, holder.id, holder.name, s.key, s.quote, s.at.epochSeconds * 1000000,
      s.due.epochSeconds * 1000000]
    + coalesce(head([(s)-[quoted:EVIDENCE]->(m) WHERE quoted.context IS NULL | [m.room, m.message_id]]), [null, s.id])
  ORDER BY s.due, s.id
  LIMIT $count
} AS plans,
COLLECT {
  UNWIND $present AS id
  MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
  UNWIND [(p)-[:PROFILES]->(person) | p {.audience, .last_at, .signals, .quality}]
    + [(person)-[tie:TALKS_TO]->() | tie {.audience, .last_at}] AS tally
  WITH person, tally
  WHERE @visible(tally)
  WITH person, max(tally.last_at) AS last, sum(tally.signals) AS signals,
    sum(tally.quality) AS quality
  WHERE last.epochSeconds <= $heard_before
  RETURN [person.id, person.name, last.epochSeconds * 1000000, signals, quality]
  ORDER BY signals DESC, person.id
  LIMIT $count
} AS quiet,
COLLECT {
  MATCH (s:Signal {tenant: $tenant, agent: $agent}) USING INDEX SEEK s:Signal(tenant, agent, id)
  WHERE $first < s.id < $last AND @visible(s)
  RETURN [s.id, coalesce(s.text, head([(s)-[:EVIDENCE]->(m) | @shown(m)])), s.topic, s.novelty,
    s.motivation]
  ORDER BY s.id DESC
  LIMIT $count
} AS notices
