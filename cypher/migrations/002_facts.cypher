// Topics, and the indexes by which facts are found. See docs/reference/graph.md. Older brains only become
// pending here: `tick` gives their messages and facts new search terms, a brain at a time.
CREATE CONSTRAINT graphbrain_topic IF NOT EXISTS
FOR (n:Topic) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE INDEX graphbrain_signal_slot IF NOT EXISTS
FOR (n:Signal) ON (n.tenant, n.agent, n.slot, n.id);

CREATE INDEX graphbrain_signal_standing IF NOT EXISTS
FOR (n:Signal) ON (n.tenant, n.agent, n.audience, n.standing, n.id);

CREATE FULLTEXT INDEX graphbrain_fact_terms IF NOT EXISTS
FOR (n:Belief|Desire|Intention) ON EACH [n.terms, n.scope]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};

MATCH (brain:Brain {id: 'brain'})
WHERE brain.tenant IS NOT NULL AND brain.agent IS NOT NULL AND brain.indexed IS NULL
SET brain.due_at = datetime('0001-01-01T00:00Z');

CALL db.awaitIndex('graphbrain_signal_slot', 3600);
CALL db.awaitIndex('graphbrain_signal_standing', 3600);
CALL db.awaitIndex('graphbrain_fact_terms', 3600);
