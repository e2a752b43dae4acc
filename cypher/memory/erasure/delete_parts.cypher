// Deletes up to $count of a person's dyads, taglines, hints and profiles, and of what was learned
// of them. Also gives the others in those dyads.
// Example: {id: 'ana', count: 1000}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
MATCH (part)-[:BETWEEN|DESCRIBES|AROUND|PROFILES|ABOUT]->(person)
WITH DISTINCT person, part
LIMIT $count
WITH part, head([(part)-[:BETWEEN]->(other) WHERE other <> person | other.id]) AS neighbour
DETACH DELETE part
RETURN count(*) AS deleted, collect(neighbour) AS neighbours
