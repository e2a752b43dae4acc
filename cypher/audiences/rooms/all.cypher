// Every room of this brain, by id.
MATCH (room:Room {tenant: $tenant, agent: $agent})
WHERE room.id IS NOT NULL
RETURN room.id AS id, room.history AS history, room.public AS public
ORDER BY id
