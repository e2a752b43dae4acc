// @drop_unused_topics(topics)
// Deletes those of a list of Topic nodes that no fact is about any more.
CALL (topics) {
  UNWIND topics AS _topic
  WITH DISTINCT _topic
  WHERE NOT EXISTS { (_topic)--() }
  DELETE _topic
}
