// The host's bounds, the general strategy, a person's own, their guidelines, and the time of their
// latest case. A strategy that an unmerge left about two people is passed over. For somebody with
// no case among the latest hundred, the day of anybody's latest stands in.
// Example: {person: 'ana', scope: '9f…'}
OPTIONAL MATCH (bounds:Strategy {tenant: $tenant, agent: $agent, id: 'bounds'})
OPTIONAL MATCH (general:Strategy {tenant: $tenant, agent: $agent, id: 'general'})
OPTIONAL MATCH (own:Strategy {tenant: $tenant, agent: $agent, id: $scope})
WHERE all(id IN [(own)-[:ABOUT]->(person) | person.id] WHERE id = $person)
CALL (general, own) {
  UNWIND [own.id, general.id] AS scope
  MATCH (guideline:Guideline {tenant: $tenant, agent: $agent})
  USING INDEX SEEK guideline:Guideline(tenant, agent, id)
  WHERE guideline.id STARTS WITH scope
  RETURN collect(properties(guideline)) AS guidelines
}
CALL () {
  MATCH (recent:Case {tenant: $tenant, agent: $agent})
  USING INDEX SEEK recent:Case(tenant, agent, id)
  WHERE recent.id IS NOT NULL
  WITH recent ORDER BY recent.tenant DESC, recent.agent DESC, recent.id DESC LIMIT 100
  WITH recent WHERE $person IS NULL OR $person IN [(recent)-[:ABOUT]->(person) | person.id]
  WITH recent LIMIT 1
  RETURN head(collect(toString(recent.at))) AS theirs
}
RETURN {
  bounds: properties(bounds), general: properties(general), own: properties(own),
  guidelines: guidelines, latest: coalesce(theirs, head(COLLECT {
    MATCH (recent:Case {tenant: $tenant, agent: $agent})
    USING INDEX SEEK recent:Case(tenant, agent, id)
    WHERE recent.id IS NOT NULL
    WITH recent ORDER BY recent.tenant DESC, recent.agent DESC, recent.id DESC LIMIT 1
    RETURN toString(date(recent.at))
  }))
} AS strategy
