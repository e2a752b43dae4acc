// The messages that best match a draft, among those withheld from $audiences and among those heard.
// A withheld copy of words to pass on is left out, since its original has them all.
// $searches are Lucene queries, each held to this brain by a scope token.
// Example: {searches: ['+scope:5e… +terms:("parti")'], audiences: ['everyone'], count: 50}
// Unfiltered (MENTIONS, SAID|ADDRESSED|MENTIONS): the guard compares a draft with what is withheld,
// and only the host sees its verdict.
UNWIND [false, true] AS heard
UNWIND $searches AS search
CALL (heard, search) {
  CALL db.index.fulltext.queryNodes('graphbrain_memory_terms', search) YIELD node AS m
  WHERE m.tenant = $tenant AND m.agent = $agent AND @visible(m) = heard
    AND (heard OR m.kind <> 'passed')
  RETURN m
  LIMIT $count
}
WITH DISTINCT heard, m
RETURN heard, m.id AS node, m.message_id AS id, @shown(m) AS text,
  [(m)-[:SAID|ADDRESSED|MENTIONS]-(person) | person.name] AS names,
  [(m)-[:MENTIONS]->(person) WHERE person.introduced AND NOT person.declared | person.name]
    AS strangers
