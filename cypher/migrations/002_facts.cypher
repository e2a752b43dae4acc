// Topics, and the indexes by which facts are found. See docs/graph.md. No data changes here: `tick`
// gives older messages and facts their new search terms, a brain at a time.
CREATE CONSTRAINT graphbrain_topic IF NOT EXISTS
FOR (n:Topic) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE INDEX graphbrain_signal_slot IF NOT EXISTS
FOR (n:Signal) ON (n.tenant, n.agent, n.slot, n.id);

CREATE INDEX graphbrain_signal_standing IF NOT EXISTS
FOR (n:Signal) ON (n.tenant, n.agent, n.audience, n.standing, n.id);

CREATE FULLTEXT INDEX graphbrain_fact_terms IF NOT EXISTS
FOR (n:Belief|Desire|Intention) ON EACH [n.terms, n.scope]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};

CALL db.awaitIndex('graphbrain_signal_slot', 3600);
CALL db.awaitIndex('graphbrain_signal_standing', 3600);
CALL db.awaitIndex('graphbrain_fact_terms', 3600);
