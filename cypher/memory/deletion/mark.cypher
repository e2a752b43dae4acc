// Marks rooms as being deleted, which is what lets a later call or tick finish the work.
// Example: {ids: ['home']}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
WHERE $ids <> []
SET brain.due_at = datetime('0001-01-01T00:00Z'),
  brain.deleting_rooms = [id IN coalesce(brain.deleting_rooms, []) WHERE NOT id IN $ids] + $ids
