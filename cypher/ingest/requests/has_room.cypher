// Whether a person is in any room, so that the agent could ever tell them something.
// Example: {person: 'mia'}
RETURN EXISTS {
  (:Person {tenant: $tenant, agent: $agent, id: $person})-[stay:MEMBER_OF]->()
  WHERE stay.last_epoch IS NULL
} AS has_room
