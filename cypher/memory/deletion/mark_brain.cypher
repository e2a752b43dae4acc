// Marks this brain as being deleted, so that it refuses writes and no worker finds it pending.
// Example: {mark: 'deleting'}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain += {restoring: $mark, due_at: null, llm_due_at: null}
