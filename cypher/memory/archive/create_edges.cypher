// Creates edges of one $type between nodes that memory/archive/create_nodes made.
// Example: {type: 'SAID', rows: [{start: '4:9f…:7', end: '4:9f…:8', properties: {}, times: {}}]}
UNWIND $rows AS row
MATCH (a) WHERE elementId(a) = row.start
MATCH (b) WHERE elementId(b) = row.end
CREATE (a)-[edge:$($type)]->(b)
SET edge = row.properties
FOREACH (key IN keys(row.times) |
  SET edge[key] = CASE WHEN row.times[key] IS :: STRING THEN datetime(row.times[key])
    ELSE [at IN row.times[key] | datetime(at)] END)
