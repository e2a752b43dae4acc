// Replaces a strategy and its guidelines, and makes them rest on $cases. A guideline keeps its
// wording while its direction holds. Returns the guidelines.
// Example: {scope: '9f…', about: ['ana'], values: {verbosity: 0.7}, cases: ['case:07…'],
//   guidelines: [{dimension: 'verbosity', direction: 'high', text: 'Long answers work best.',
//   by: 'rules', cases: 40, log_odds: 3.2}]}
// Unfiltered: strategy is learned from counts and measures, and never from text.
CALL () {
  MATCH (old:Guideline {tenant: $tenant, agent: $agent})
  USING INDEX SEEK old:Guideline(tenant, agent, id)
  WHERE old.id STARTS WITH $scope
    AND NOT [old.dimension, old.direction] IN [new IN $guidelines | [new.dimension, new.direction]]
  DETACH DELETE old
}
MERGE (strategy:Strategy {tenant: $tenant, agent: $agent, id: $scope})
SET strategy = $values, strategy += {tenant: $tenant, agent: $agent, id: $scope}
WITH strategy
CALL () {
  UNWIND $guidelines AS new
  MERGE (guideline:Guideline {tenant: $tenant, agent: $agent, id: $scope + ':' + new.dimension})
  ON CREATE SET guideline += new
  SET guideline.cases = new.cases, guideline.log_odds = new.log_odds
  RETURN collect(guideline) AS guidelines
}
CALL (strategy, guidelines) {
  UNWIND guidelines + strategy AS lesson
  WITH lesson, [(lesson)-[:EVIDENCE]->(made) | made.id] AS held,
    [(lesson)-[edge:EVIDENCE]->(made) WHERE NOT made.id IN $cases | edge]
      + [(lesson)-[edge:ABOUT]->() | edge] AS past
  FOREACH (edge IN past | DELETE edge)
  WITH lesson, held
  CALL (lesson) {
    UNWIND $about AS id
    MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
    CREATE (lesson)-[:ABOUT]->(person)
  }
  UNWIND [id IN $cases WHERE NOT id IN held] AS id
  MATCH (made:Case {tenant: $tenant, agent: $agent, id: id})
  CREATE (lesson)-[:EVIDENCE]->(made)
}
RETURN [guideline IN guidelines | properties(guideline)] AS guidelines
