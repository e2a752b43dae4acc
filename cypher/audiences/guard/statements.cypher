// What is withheld from $audiences beside messages: hints, and the roles of anybody who has a name
// filed under one of $keys, unless a visible role says the same.
// Example: {keys: ['sam', 'boyfriend'], audiences: ['everyone']}
RETURN COLLECT {
  MATCH (hint:Hint {tenant: $tenant, agent: $agent})
  WHERE hint.id IS NOT NULL
  RETURN {id: hint.id, topic: hint.topic, heard: @visible(hint)}
} AS hints,
COLLECT {
  UNWIND $keys AS key
  MATCH (name:Name {tenant: $tenant, agent: $agent, key: key})-[:NAMES]->(person)
  USING INDEX SEEK name:Name(tenant, agent, key)
  MATCH (person)-[role:RELATED]-(other)
  WHERE NOT @visible(role) AND NOT EXISTS {
    (person)-[known:RELATED {bond: role.bond}]-(other)
    WHERE @visible(known) AND known.kind IN [role.kind, role.inverse]
  }
  RETURN {
    id: role.id, role: role.role, name: name.words, other: other.id,
    other_names: [(theirs)-[:NAMES]->(other) | theirs.words]
  }
} AS roles
