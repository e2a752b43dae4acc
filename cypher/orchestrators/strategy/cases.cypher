// Everybody's latest cases, newest first, and whether each is new to the strategy $scope.
// Example: {scope: 'general', window: 300}
MATCH (made:Case {tenant: $tenant, agent: $agent}) USING INDEX SEEK made:Case(tenant, agent, id)
WHERE made.id IS NOT NULL
WITH made ORDER BY made.tenant DESC, made.agent DESC, made.id DESC LIMIT $window
RETURN collect({
  id: made.id, person: head([(made)-[:ABOUT]->(person) | person.id]),
  values: made {.engagement, .verbosity, .formality, .initiative, .directness, .question_rate},
  is_fresh: NOT $scope IN [(lesson:Strategy)-[:EVIDENCE]->(made) | lesson.id]
}) AS cases
