// Fewer than $count of the audiences that list a person, so that one step can delete them all.
// Example: {id: 'ana', count: 1000}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})-[:IN]->(audience)
WITH DISTINCT audience
LIMIT $count - 1
RETURN collect(@audience_row(audience)) AS audiences
