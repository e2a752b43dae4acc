// The schema version of this database: 0 if graphbrain has never used it.
OPTIONAL MATCH (schema:GraphbrainSchema {tenant: '', agent: '', id: 'schema'})
RETURN coalesce(schema.version, 0) AS version
