// @viewer_line(message)
// A Memory node as the viewer shows it.
// Unfiltered (message): the caller decides who may see it.
message {
  .room, .at, id: message.message_id, text: @shown(message),
  speaker: head([(_speaker)-[:SAID]->(message) | _speaker.id])
}
