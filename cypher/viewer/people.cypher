// Everybody in this brain, those with the most ties first, and the rooms, the latest to talk first.
// Example: {}
// Unfiltered: the operator chooses from this list whose view to see.
RETURN COLLECT {
  MATCH (person:Person {tenant: $tenant, agent: $agent})
  WHERE person.id IS NOT NULL AND NOT EXISTS { (person)-[:MERGED_INTO]->() }
  WITH person, COUNT { (person)-[:TALKS_TO|RELATED|RATED]-() } AS ties
  RETURN person {
    .id, .name, aliases: coalesce(person.aliases, []),
    merged: [(other)-[:MERGED_INTO]->(person) | other {.id, .name}],
    erased: person.id STARTS WITH 'graphbrain:seat:'
  } AS entry
  ORDER BY ties DESC, person.id
} AS people,
COLLECT {
  MATCH (room:Room {tenant: $tenant, agent: $agent})
  WHERE room.id IS NOT NULL
  RETURN room {.id, .public} AS entry
  ORDER BY coalesce(room.answered_seq, -1) DESC, room.id
} AS rooms
