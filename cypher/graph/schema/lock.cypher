// Takes the lock under which migrations run. It is held until the transaction ends.
MATCH (schema:GraphbrainSchema {tenant: '', agent: '', id: 'schema'})
SET schema.migrated_at = datetime()
