// People, rooms, audiences, messages and what is read from them. See docs/reference/graph.md.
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

CREATE CONSTRAINT graphbrain_situation IF NOT EXISTS
FOR (n:Situation) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_claim IF NOT EXISTS
FOR (n:Claim) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_hint IF NOT EXISTS
FOR (n:Hint) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_tagline IF NOT EXISTS
FOR (n:Tagline) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_batch IF NOT EXISTS
FOR (n:Batch) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_reflection IF NOT EXISTS
FOR (n:Reflection) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_tombstone IF NOT EXISTS
FOR (n:Tombstone) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_signal IF NOT EXISTS
FOR (n:Signal) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_belief IF NOT EXISTS
FOR (n:Belief) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_desire IF NOT EXISTS
FOR (n:Desire) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_intention IF NOT EXISTS
FOR (n:Intention) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_profile IF NOT EXISTS
FOR (n:Profile) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_mood IF NOT EXISTS
FOR (n:Mood) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_personality IF NOT EXISTS
FOR (n:Personality) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_temperament IF NOT EXISTS
FOR (n:Temperament) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_initiative IF NOT EXISTS
FOR (n:Initiative) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_case IF NOT EXISTS
FOR (n:Case) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_guideline IF NOT EXISTS
FOR (n:Guideline) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

CREATE CONSTRAINT graphbrain_strategy IF NOT EXISTS
FOR (n:Strategy) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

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

CREATE INDEX graphbrain_memory_unread IF NOT EXISTS
FOR (n:Memory) ON (n.tenant, n.agent, n.unread_by, n.seq);

CREATE FULLTEXT INDEX graphbrain_memory_terms IF NOT EXISTS
FOR (n:Memory) ON EACH [n.terms, n.scope]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};

CREATE INDEX graphbrain_claim_edge IF NOT EXISTS
FOR (n:Claim) ON (n.tenant, n.agent, n.edge);

CREATE INDEX graphbrain_claim_roster IF NOT EXISTS
FOR (n:Claim) ON (n.tenant, n.agent, n.roster);

CREATE INDEX graphbrain_tagline_due IF NOT EXISTS
FOR (n:Tagline) ON (n.tenant, n.agent, n.due_at);

CREATE INDEX graphbrain_signal_fresh IF NOT EXISTS
FOR (n:Signal) ON (n.tenant, n.agent, n.audience, n.fresh_at, n.id);

CREATE INDEX graphbrain_signal_waiting IF NOT EXISTS
FOR (n:Signal) ON (n.tenant, n.agent, n.waiting, n.id);

CREATE INDEX graphbrain_initiative_time IF NOT EXISTS
FOR (n:Initiative) ON (n.tenant, n.agent, n.room, n.at);

CREATE INDEX graphbrain_brain_due IF NOT EXISTS
FOR (n:Brain) ON (n.due_at);

CREATE INDEX graphbrain_brain_llm_due IF NOT EXISTS
FOR (n:Brain) ON (n.llm_due_at);

CALL db.awaitIndex('graphbrain_name_key');
CALL db.awaitIndex('graphbrain_epoch_time');
CALL db.awaitIndex('graphbrain_memory_order');
CALL db.awaitIndex('graphbrain_memory_unread');
CALL db.awaitIndex('graphbrain_memory_terms');
CALL db.awaitIndex('graphbrain_claim_edge');
CALL db.awaitIndex('graphbrain_claim_roster');
CALL db.awaitIndex('graphbrain_tagline_due');
CALL db.awaitIndex('graphbrain_signal_fresh');
CALL db.awaitIndex('graphbrain_signal_waiting');
CALL db.awaitIndex('graphbrain_initiative_time');
CALL db.awaitIndex('graphbrain_brain_due');
CALL db.awaitIndex('graphbrain_brain_llm_due');
