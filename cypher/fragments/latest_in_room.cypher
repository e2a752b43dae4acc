// @latest_in_room(message, audiences, most)
// The latest `most` messages of $room that were said to each of `audiences`, found by index. The
// caller sorts them together. Like @each_audience, it has no operator's view.
// Unfiltered (message): the index seek on `heard_in` is the filter.
UNWIND audiences AS _audience
CALL (_audience) {
  MATCH (message:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: _audience})
  USING INDEX SEEK message:Memory(tenant, agent, room, heard_in, at, seq)
  WHERE message.at IS NOT NULL AND message.seq IS NOT NULL
  RETURN message
  ORDER BY message.tenant DESC, message.agent DESC, message.room DESC, message.heard_in DESC,
    message.at DESC, message.seq DESC
  LIMIT most
}
