// The signals of each run that still wait, and the same person's cases near it with theirs.
// Example: {runs: [{signals: ['strategy:10…'], person: 'ana', day: 'case:0739677:',
//   before: 'case:0739677:10…', since: datetime()}]}
// Unfiltered: strategy is learned from counts and measures, and never from text.
CALL () {
  UNWIND $runs AS run
  MATCH (near:Case {tenant: $tenant, agent: $agent}) USING INDEX SEEK near:Case(tenant, agent, id)
  WHERE near.id STARTS WITH run.day AND near.id < run.before AND near.at >= datetime(run.since)
    AND run.person IN [(near)-[about:ABOUT]->(person) | @end_id(about, person)]
  RETURN collect(DISTINCT near) AS cases
}
CALL (cases) {
  UNWIND $runs AS run
  UNWIND run.signals AS id
  MATCH (signal:Signal {tenant: $tenant, agent: $agent, id: id})
  USING INDEX SEEK signal:Signal(tenant, agent, id)
  WHERE signal.waiting IS NOT NULL
  RETURN signal
  UNION
  UNWIND cases AS near
  MATCH (near)-[:EVIDENCE]->(signal)
  RETURN signal
}
WITH collect([
  signal.id, head([(signal)-[about:ABOUT]->(person) | @end_id(about, person)]),
  properties(signal)
]) AS turns, head(collect(cases)) AS cases
RETURN turns,
  [near IN coalesce(cases, []) | [near.id, [(near)-[:EVIDENCE]->(signal) | signal.id]]] AS cases
