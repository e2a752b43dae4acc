// Marks $memories that are sealed only until they are read, and $audiences that let in no later member
// until then: see @history_of.
// Example: {memories: ['9f…'], audiences: []}
CALL () {
  UNWIND $memories AS id
  MATCH (m:Memory {tenant: $tenant, agent: $agent, id: id})
  SET m.unscreened = true
}
UNWIND $audiences AS id
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
SET audience.unscreened = true
