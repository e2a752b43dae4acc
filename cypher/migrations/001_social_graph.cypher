// People, rooms, audiences, messages and the ties between people. See docs/graph.md.
CREATE CONSTRAINT graphbrain_brain IF NOT EXISTS
FOR (n:Brain) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_person IF NOT EXISTS
FOR (n:Person) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_name IF NOT EXISTS
FOR (n:Name) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_dyad IF NOT EXISTS
FOR (n:Dyad) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_room IF NOT EXISTS
FOR (n:Room) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_epoch IF NOT EXISTS
FOR (n:Epoch) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_audience IF NOT EXISTS
FOR (n:Audience) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_memory IF NOT EXISTS
FOR (n:Memory) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_talks_to IF NOT EXISTS
FOR ()-[r:TALKS_TO]-() REQUIRE (r.tenant, r.agent, r.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_talks_about IF NOT EXISTS
FOR ()-[r:TALKS_ABOUT]-() REQUIRE (r.tenant, r.agent, r.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_related IF NOT EXISTS
FOR ()-[r:RELATED]-() REQUIRE (r.tenant, r.agent, r.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_rated IF NOT EXISTS
FOR ()-[r:RATED]-() REQUIRE (r.tenant, r.agent, r.id) IS UNIQUE;

CREATE INDEX graphbrain_name_key IF NOT EXISTS
FOR (n:Name) ON (n.tenant, n.agent, n.key);

CREATE INDEX graphbrain_epoch_time IF NOT EXISTS
FOR (n:Epoch) ON (n.tenant, n.agent, n.room, n.since, n.number);

CREATE INDEX graphbrain_memory_order IF NOT EXISTS
FOR (n:Memory) ON (n.tenant, n.agent, n.room, n.heard_in, n.at, n.seq);

CALL db.awaitIndex('graphbrain_name_key');
CALL db.awaitIndex('graphbrain_epoch_time');
CALL db.awaitIndex('graphbrain_memory_order');
