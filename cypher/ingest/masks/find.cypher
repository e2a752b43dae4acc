// The forgotten values that have one of $hashes, each with the ids of whoever had it forgotten and
// the audiences that had heard it from them.
// Example: {hashes: ['9f…']}
UNWIND $hashes AS hash
MATCH (mask:Mask {tenant: $tenant, agent: $agent})
USING INDEX SEEK mask:Mask(tenant, agent, id)
WHERE mask.id STARTS WITH hash
RETURN hash, mask.id AS id,
  COLLECT {
    MATCH (same)-[:MERGED_INTO*0..1]->()-[:ASKED]->(mask) RETURN same.id
  } AS owners,
  COLLECT {
    MATCH (mask)-[:WAS_HEARD_BY]->(audience) RETURN @audience_row(audience)
  } AS audiences
