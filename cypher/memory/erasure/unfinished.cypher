// The people whose erasure, and the rooms whose deletion, was begun and not finished.
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
RETURN {
  people: [(brain)-[:ERASING]->(person) | person.id], rooms: coalesce(brain.deleting_rooms, [])
} AS unfinished
