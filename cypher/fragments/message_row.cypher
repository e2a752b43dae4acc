// @message_row(message)
// A Memory node as the list that `memory/recall.py` reads.
// Unfiltered (message, _before): the caller has filtered `message`. `_before` gives only a hash, by
// which two visible messages are known to be neighbours.
[
  message.id, message.message_id, message.room,
  head([(_speaker)-[:SAID]->(message) | [_speaker.id, _speaker.name]]), @shown(message),
  @micros(message.at), message.utc_offset, message.seq,
  head([(message)-[:AFTER]->(_before) | _before.id]), message.terms CONTAINS '@a',
  message.metadata
]
