// What graph/schema/lock needs before any migration has run.
CREATE CONSTRAINT graphbrain_schema IF NOT EXISTS
FOR (n:GraphbrainSchema) REQUIRE (n.tenant, n.agent, n.id) IS UNIQUE;

MERGE (:GraphbrainSchema {tenant: '', agent: '', id: 'schema'});
