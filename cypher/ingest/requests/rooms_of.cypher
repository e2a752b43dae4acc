// The rooms with a member list of their own that $speaker is in, and all open ones.
// Public rooms are left out. `members` have their ids after merges.
// Example: {speaker: 'ana'}
MATCH (speaker:Person {tenant: $tenant, agent: $agent, id: $speaker})
CALL (speaker) {
  MATCH (speaker)-[own:MEMBER_OF]->(room)
  WHERE own.last_epoch IS NULL AND NOT room.public
  RETURN room
  UNION
  MATCH (room:Room {tenant: $tenant, agent: $agent, history: 'open', public: false})
  WHERE room.id IS NOT NULL AND room.size > 0
  RETURN room
}
RETURN collect({id: room.id, members: COLLECT {
  MATCH (member)-[stay:MEMBER_OF]->(room) WHERE stay.last_epoch IS NULL RETURN DISTINCT member.id
}}) AS rooms
