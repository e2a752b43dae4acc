// A room's settings, the state of the member list that it uses, and the stays there of $people.
// `few` are the members if there are at most two. After a merge, a stay still belongs to the id
// that joined.
// Example: {id: 'home', people: ['ana']}
MATCH (room:Room {tenant: $tenant, agent: $agent, id: $id})
WITH room, @roster(room) AS roster
RETURN {
  history: room.history, public: room.public, partial: roster.partial,
  roster: roster.id, epoch: roster.epoch,
  size: roster.size, settled_at: @micros(roster.settled_at),
  heard_until: @micros(roster.heard_until),
  few: CASE WHEN roster.size <= 2 THEN
    [(member)-[stay:MEMBER_OF]->(roster) WHERE stay.last_epoch IS NULL |
      @start_id(stay, member)]
  END,
  stays: COLLECT {
    UNWIND $people AS id
    MATCH (given:Person {tenant: $tenant, agent: $agent, id: id})
    WITH id, @kept(given) AS person
    RETURN [id, [(person)-[stay:MEMBER_OF]->(roster) WHERE @start_id(stay, person) = id |
      [stay.first_epoch, stay.last_epoch, stay.joined_at, stay.left_at, stay.history,
        stay.hears_from]]]
  }
} AS state
