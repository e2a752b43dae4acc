// The requests that go when some memories do: those that the memories ask for, and those that passed
// words on from them or made them as a copy.
// Example: {ids: ['9f…']}
UNWIND $ids AS id
MATCH (memory:Memory {tenant: $tenant, agent: $agent, id: id})
MATCH (memory)<-[link:EVIDENCE|COVERS|RELEASED]-(request:Request)
WHERE link:EVIDENCE OR request.kind = 'pass_on'
RETURN collect(DISTINCT request.id) AS requests
