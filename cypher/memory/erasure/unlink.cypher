// Deletes up to $count of the edges that tie other people's messages and situations to a person.
// Example: {id: 'ana', count: 10000}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
MATCH (person)-[edge:ADDRESSED|TOOK_PART|TALKS_TO|TALKS_ABOUT]-()
WITH DISTINCT edge
LIMIT $count
DELETE edge
RETURN count(*) AS deleted
