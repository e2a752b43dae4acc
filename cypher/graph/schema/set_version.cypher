// Records that the migrations up to $version have run.
// Example: {version: 1}
MATCH (schema:GraphbrainSchema {tenant: '', agent: '', id: 'schema'})
SET schema.version = $version
