// @audience_row(audience)
// An Audience node as the map that Python's `Audience.from_row` reads.
audience {
  .epoch, .history, .kind, opens_at: @micros(audience.opens_at),
  room: head([(audience)-[:OF]->(_room) | _room.id]),
  people: [(_person)-[_listed:IN]->(audience) | @start_id(_listed, _person)]
}
