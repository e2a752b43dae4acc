// Who bridges groups: people whose contacts have no tie to each other.
// `gaps` counts such pairs of contacts, the structural holes that a person spans. The agent, who is
// tied to everybody, is left out.
// :param {tenant: 'default', agent: 'agent', limit: 100}
MATCH (person:Person {tenant: $tenant, agent: $agent})
WHERE person.id IS NOT NULL AND NOT person:Agent
MATCH (person)<-[:BETWEEN]-()-[:BETWEEN]->(contact:!Agent)
WITH person, collect(contact) AS contacts
WITH person, size(contacts) AS n, COUNT {
  UNWIND contacts AS a
  MATCH (a)<-[:BETWEEN]-()-[:BETWEEN]->(b)
  WHERE a.id < b.id AND b IN contacts
} AS tied
WITH person, n, n * (n - 1) / 2 - tied AS gaps
WHERE gaps > 0
RETURN person.id AS person, person.name AS name, n AS contacts, gaps
ORDER BY gaps DESC, person
LIMIT toInteger($limit)
