// Takes a person's name out of the descriptions by which their unnamed relatives go, as in "Ana's
// mother". The ids of such relatives begin with $prefix.
// Example: {id: 'ana', prefix: 'graphbrain:unnamed:'}
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $id})
MATCH (relative)-[role:RELATED]->(person)
WHERE relative.id STARTS WITH $prefix AND NOT relative.declared
WITH relative, "somebody's " + max(role.role) AS description
SET relative += CASE WHEN relative.unnamed_as IS NULL
  THEN {name: description} ELSE {unnamed_as: description} END
WITH relative
MATCH (name)-[:NAMES]->(relative)
WHERE NOT EXISTS { (name)-[:EVIDENCE]->() }
DETACH DELETE name
