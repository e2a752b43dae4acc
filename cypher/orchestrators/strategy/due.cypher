// Whether everybody's latest $window cases hold $least that are new to the general strategy, the
// people of whose own cases that is true, and how many people have $least at all. `outdated` are
// the strategies that a merge or an unmerge has left about somebody other than their owner.
// Example: {window: 300, least: 5}
CALL () {
  MATCH (own:Strategy {tenant: $tenant, agent: $agent})
  USING INDEX SEEK own:Strategy(tenant, agent, id)
  WHERE own.id IS NOT NULL
  MATCH (own)-[about:ABOUT]->(person)
  WITH own, count(DISTINCT person) AS people, count(about) > count(about.end_as) AS has_owner
  WHERE people > 1 OR NOT has_owner
  RETURN collect(own.id) AS outdated
}
CALL (outdated) {
  MATCH (made:Case {tenant: $tenant, agent: $agent}) USING INDEX SEEK made:Case(tenant, agent, id)
  WHERE made.id IS NOT NULL
  WITH made ORDER BY made.tenant DESC, made.agent DESC, made.id DESC
  WITH head([(made)-[:ABOUT]->(person) | person.id]) AS person, collect(made)[..$window] AS cases
  WHERE size(cases) >= $least
  WITH person, size([made IN cases WHERE all(id IN [(own:Strategy)-[:EVIDENCE]->(made) | own.id]
    WHERE id = 'general' OR id IN outdated)]) AS fresh
  ORDER BY person
  RETURN collect(CASE WHEN fresh >= $least THEN person END) AS people, count(person) AS tested
}
CALL () {
  MATCH (made:Case {tenant: $tenant, agent: $agent}) USING INDEX SEEK made:Case(tenant, agent, id)
  WHERE made.id IS NOT NULL
  WITH made ORDER BY made.tenant DESC, made.agent DESC, made.id DESC LIMIT $window
  WITH made WHERE NOT 'general' IN [(lesson:Strategy)-[:EVIDENCE]->(made) | lesson.id]
  RETURN count(made) >= $least AS general
}
RETURN general, people, tested, outdated
