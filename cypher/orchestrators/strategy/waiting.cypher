// A page of the signals that are in no case yet, oldest first, each with the id of its person as
// it was given.
// Example: {after: '', limit: 2000}
// Unfiltered: strategy is learned from counts and measures, and never from text.
MATCH (signal:Signal {tenant: $tenant, agent: $agent, waiting: 'strategy'})
USING INDEX SEEK signal:Signal(tenant, agent, waiting, id)
WHERE signal.id > $after
WITH signal ORDER BY signal.tenant, signal.agent, signal.waiting, signal.id LIMIT $limit
RETURN collect([
  signal.id, head([(signal)-[about:ABOUT]->(person) | @end_id(about, person)]),
  signal {.audience, .continued}
]) AS turns
