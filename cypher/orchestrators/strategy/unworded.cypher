// The guidelines that no LLM has worded, by the person whom they are about.
MATCH (guideline:Guideline {tenant: $tenant, agent: $agent})
USING INDEX SEEK guideline:Guideline(tenant, agent, id)
WHERE guideline.id IS NOT NULL AND guideline.by = 'rules'
WITH guideline ORDER BY guideline.id
RETURN head([(guideline)-[:ABOUT]->(person) | person.id]) AS person,
  collect(properties(guideline)) AS guidelines
ORDER BY person
