// People's requests, the hashes of forgotten values, and the indexes by which what is passed on and
// a worker's brains are found. See docs/reference/graph.md. No stored node changes.
CREATE CONSTRAINT graphbrain_request IF NOT EXISTS
FOR (n:Request) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_mask IF NOT EXISTS
FOR (n:Mask) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE INDEX graphbrain_request_room IF NOT EXISTS
FOR (n:Request) ON (n.tenant, n.agent, n.room, n.kind, n.seq);

CREATE INDEX graphbrain_request_due IF NOT EXISTS
FOR (n:Request) ON (n.tenant, n.agent, n.tell_from);

CREATE INDEX graphbrain_audience_opens IF NOT EXISTS
FOR (n:Audience) ON (n.tenant, n.agent, n.kind, n.opens_at);

CREATE INDEX graphbrain_audience_unscreened IF NOT EXISTS
FOR (n:Audience) ON (n.tenant, n.agent, n.unscreened);

CREATE INDEX graphbrain_memory_unscreened IF NOT EXISTS
FOR (n:Memory) ON (n.tenant, n.agent, n.unscreened);

CREATE INDEX graphbrain_brain_unreflected IF NOT EXISTS
FOR (n:Brain) ON (n.unreflected_since);

CALL db.awaitIndex('graphbrain_memory_unscreened', 3600);
CALL db.awaitIndex('graphbrain_brain_unreflected', 3600);
CALL db.awaitIndex('graphbrain_request_room', 3600);
CALL db.awaitIndex('graphbrain_request_due', 3600);
CALL db.awaitIndex('graphbrain_audience_opens', 3600);
CALL db.awaitIndex('graphbrain_audience_unscreened', 3600);
