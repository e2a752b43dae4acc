// Every room of this brain, by id.
MATCH (room:Room {tenant: $tenant, agent: $agent})
WHERE room.id IS NOT NULL
RETURN room.id AS id, room.history AS history, room.public AS public,
  coalesce(@roster(room).partial, false) AS partial
ORDER BY id
