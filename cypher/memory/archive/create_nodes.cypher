// Creates nodes of one $label, and returns each one's id and element id.
// Example: {label: 'Hint', rows: [{properties: {tenant: 'default', agent: 'juno', id: '9f…'},
//                                  times: {at: '2026-03-02T09:00:00Z'}}]}
UNWIND $rows AS row
CREATE (n:$($label))
SET n = row.properties
FOREACH (key IN keys(row.times) |
  SET n[key] = CASE WHEN row.times[key] IS :: STRING THEN datetime(row.times[key])
    ELSE [at IN row.times[key] | datetime(at)] END)
FOREACH (_ IN CASE n.kind WHEN 'belief' THEN [1] END | SET n:Belief)
FOREACH (_ IN CASE n.kind WHEN 'desire' THEN [1] END | SET n:Desire)
FOREACH (_ IN CASE n.kind WHEN 'intention' THEN [1] END | SET n:Intention)
RETURN collect([n.id, elementId(n)]) AS created
