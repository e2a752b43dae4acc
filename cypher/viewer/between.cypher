// Of the last 200 visible messages that one of two people addressed to the other, the $count with
// most feeling. If $b is null, of those that $a addressed to anybody.
// Example: {a: 'ana', b: 'ben', audiences: ['everyone'], count: 3}
UNWIND [[$a, $b], [$b, $a]] AS pair
MATCH (speaker:Person {tenant: $tenant, agent: $agent, id: pair[0]})
MATCH (speaker)-[:SAID]->(m)-[link:ADDRESSED]->(other)
WHERE coalesce(other.id = pair[1], true) AND @visible(m) AND @visible(link) AND m.forgotten IS NULL
WITH m, max(abs(coalesce(link.regard, 0))) AS feeling
ORDER BY m.at DESC, m.seq DESC
LIMIT 200
RETURN m.room AS room, m.message_id AS id
ORDER BY feeling DESC, m.at DESC, m.seq DESC
LIMIT $count
