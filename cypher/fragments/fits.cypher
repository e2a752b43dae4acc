// @fits(message, since, until, speaker)
// Whether a Memory was said between two times and, if $speaker is given, by the Person `speaker`.
// Unfiltered (message): the caller filters it.
(since <= message.at <= until AND ($speaker IS NULL OR EXISTS { (speaker)-[:SAID]->(message) }))
