// How a belief changed: the statements on a subject in order, each with the value before it.
// $subject is a word of a thing's name, or a person's id. What one person believes by now depends on
// which of these they heard: `brain.mental_model.state` works that out.
// :param {tenant: 'default', agent: 'agent', subject: 'meeting', limit: 100}
MATCH (s:Belief {tenant: $tenant, agent: $agent})
WHERE s.id IS NOT NULL
WITH s, head([(holder)-[:BELIEVES]->(s) | holder]) AS holder
WITH s, holder, CASE WHEN s.subject IS NULL
  THEN coalesce(@subject_of(s), holder) END AS about
WHERE toLower(s.subject) CONTAINS toLower($subject) OR about.id = $subject
  OR EXISTS { ({id: $subject})-[:MERGED_INTO]->(about) }
WITH s, holder, about
ORDER BY s.id
WITH s.slot AS slot, about, collect({s: s, by: holder.name}) AS said
UNWIND range(0, size(said) - 1) AS i
WITH about, said[i].s AS s, said[i].by AS by, CASE WHEN i > 0 THEN said[i - 1].s.value END AS before
ORDER BY s.id DESC
LIMIT toInteger($limit)
RETURN s.at AS at, by, coalesce(s.subject, about.name) AS subject, s.key AS key, before,
  s.value AS value, @message_of(s).room AS room
ORDER BY s.id
