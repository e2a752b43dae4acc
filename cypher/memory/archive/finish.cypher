// Ends a restore: the Brain node takes the archive's properties, which removes the mark, and the
// agent gets its label. A brain from before schema 2 becomes pending, to be indexed again. One with
// no stamp gets one, or a writer could take two such brains for the same.
// Example: {row: {properties: {tenant: 'default', agent: 'juno', id: 'brain', seq: 7, merges: 0},
//                 times: {}}}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain = $row.properties
SET brain.stamp = coalesce($row.properties.stamp, randomUUID())
FOREACH (key IN keys($row.times) |
  SET brain[key] = CASE WHEN $row.times[key] IS :: STRING THEN datetime($row.times[key])
    ELSE [at IN $row.times[key] | datetime(at)] END)
FOREACH (_ IN CASE WHEN brain.indexed IS NULL THEN [1] END |
  SET brain.due_at = datetime('0001-01-01T00:00Z'))
WITH brain
MATCH (agent:Person {tenant: $tenant, agent: $agent, id: $agent})
SET agent:Agent
