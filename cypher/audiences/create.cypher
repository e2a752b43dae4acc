// Creates those of $audiences that do not exist yet.
// Example: {audiences: [{id: '9f…', kind: 'epoch', room: 'home', epoch: 0, history: 'closed',
//                        people: []}]}
UNWIND $audiences AS new
WITH new
WHERE NOT EXISTS { (:Audience {tenant: $tenant, agent: $agent, id: new.id}) }
CREATE (audience:Audience {
  tenant: $tenant, agent: $agent, id: new.id, kind: new.kind, epoch: new.epoch, history: new.history,
  opens_at: datetime(new.opens_at)
})
WITH new, audience
CALL (new, audience) {
  MATCH (room:Room {tenant: $tenant, agent: $agent, id: new.room})
  CREATE (audience)-[:OF]->(room)
}
UNWIND new.people AS id
MATCH (person:Person {tenant: $tenant, agent: $agent, id: id})
CREATE (person)-[:IN]->(audience)
