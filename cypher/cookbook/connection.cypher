// How two people are connected: the shortest chains of roles, ratings and talk.
// A chain has at most six steps, and never passes through the agent. Each step is given as the
// latest role stated between its two people, which may have ended, or else as its kind of edge.
// :param {tenant: 'default', agent: 'agent', person: 'ana', other: 'leo', limit: 100}
MATCH (one:Person {tenant: $tenant, agent: $agent, id: $person})
MATCH (two:Person {tenant: $tenant, agent: $agent, id: $other})
WITH @kept(one) AS a,
  @kept(two) AS b
WHERE a <> b
// A pair has one Dyad, however many edges join the two, so each chain is found once.
MATCH path = ALL SHORTEST (a) ((x)<-[:BETWEEN]-()-[:BETWEEN]->(y) WHERE x = a OR NOT x:Agent){1,6} (b)
WITH [node IN nodes(path) WHERE node:Person] AS chain
ORDER BY [person IN chain | person.id]
LIMIT toInteger($limit)
RETURN [person IN chain | person.id] AS people, COLLECT {
  UNWIND range(1, size(chain) - 1) AS i
  WITH chain[i - 1] AS x, chain[i] AS y
  RETURN head(COLLECT {
    MATCH (x)-[tie:RELATED|RATED|TALKS_TO|TALKS_ABOUT]-(y)
    RETURN startNode(tie).name + CASE type(tie)
      WHEN 'RELATED' THEN ' is ' + tie.role + ' of ' WHEN 'RATED' THEN ' has rated '
      WHEN 'TALKS_TO' THEN ' talks to ' ELSE ' talks about ' END + endNode(tie).name
    ORDER BY tie:RELATED DESC, tie:TALKS_ABOUT, tie.at DESC, tie.seq DESC, tie.count DESC, tie.id
  })
} AS steps
