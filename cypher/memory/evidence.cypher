// The role, rating, signal, tagline, hint, request or note with the id $id, and the latest $count
// messages that it rests on. $note is the id that a note's node would have. A role that was read
// from messages comes with all the pair's like readings, since they are retracted together.
// Example: {id: '9f…', note: '3c…', count: 20}
// Unfiltered: it tells the operator why the brain holds something.
CALL () {
  CALL () {
    MATCH (a)-[said:RELATED {tenant: $tenant, agent: $agent, id: $id}]->(b)
    USING INDEX SEEK said:RELATED(tenant, agent, id)
    RETURN a, said, b
    UNION
    MATCH (a)-[said:RATED {tenant: $tenant, agent: $agent, id: $id}]->(b)
    USING INDEX SEEK said:RATED(tenant, agent, id)
    RETURN a, said, b
  }
  WITH a, said, b, [(a)-[same:RELATED|RATED]-(b) WHERE @same_reading(same, said) | same] AS edges
  RETURN type(said) AS label, properties(said) AS item, [a, b] AS people,
    [edge IN edges WHERE @same_words(edge, said) | edge.audience] AS audiences, null AS fact, COLLECT {
      UNWIND edges AS edge
      MATCH (claim:Claim {tenant: $tenant, agent: $agent, edge: edge.id})
      USING INDEX SEEK claim:Claim(tenant, agent, edge)
      RETURN claim
    } AS claims
  UNION
  CALL () {
    MATCH (n:Signal {tenant: $tenant, agent: $agent, id: $id}) RETURN n, 'Signal' AS label
    UNION
    MATCH (n:Tagline {tenant: $tenant, agent: $agent, id: $id}) RETURN n, 'Tagline' AS label
    UNION
    MATCH (n:Hint {tenant: $tenant, agent: $agent, id: $id}) RETURN n, 'Hint' AS label
    UNION
    MATCH (n:Request {tenant: $tenant, agent: $agent, id: $id}) RETURN n, 'Request' AS label
    UNION
    MATCH (n:Memory {tenant: $tenant, agent: $agent, id: $note})
    // A copy of words that are passed on has the id of its request.
    WHERE n.kind <> 'passed'
    RETURN n, 'Memory' AS label
  }
  RETURN label, n {.*, embedding: null, text: @shown(n)} AS item,
    [(n)-[:DESCRIBES|AROUND|ABOUT|ASKED]-(person:Person) | person] AS people,
    [coalesce(head([(n)-[:RELEASED]->(copy) | copy.audience]), n.audience)] AS audiences,
    CASE WHEN n:Belief|Desire|Intention THEN @fact_row(n) END AS fact, [n] AS claims
}
WITH label, item, people, audiences, fact, claims, COLLECT {
  UNWIND claims AS claim
  MATCH (claim)-[link:EVIDENCE|COVERS]->(m:Memory)
  WHERE m.forgotten IS NULL
  WITH m, min(link:COVERS OR link.context IS NOT NULL) AS is_background
  ORDER BY is_background, m.at DESC, m.seq DESC
  LIMIT $count
  RETURN m
} AS messages
RETURN label, item, [person IN people | [person.id, person.name]] AS people, audiences, fact,
  [m IN messages | @message_row(m)] AS messages,
  [claim IN claims WHERE any(m IN messages WHERE @shown(m) CONTAINS claim.quote) | claim.quote]
    AS quotes
