// A person's latest cases, newest first, with the audience of each, the id that it came under, and
// whether it is new to the strategy $scope.
// Example: {person: 'ana', scope: '9f…', window: 300}
// Unfiltered: strategy is learned from counts and measures, and never from text.
MATCH (person:Person {tenant: $tenant, agent: $agent, id: $person})
MATCH (made:Case)-[about:ABOUT]->(person)
WITH made, about ORDER BY made.id DESC LIMIT $window
RETURN collect({
  id: made.id, person: $person, given_as: coalesce(about.end_as, $person),
  audience: head([(made)-[:EVIDENCE]->(signal) | signal.audience]),
  values: made {.engagement, .verbosity, .formality, .initiative, .directness, .question_rate},
  is_fresh: NOT $scope IN [(lesson:Strategy)-[:EVIDENCE]->(made) | lesson.id]
}) AS cases
