// Marks as sent a lease during which the agent has spoken, or whose very words it has said since.
// Example: {messages: [{room: 'home', at: datetime(), seq: 8, text: '3c…'}]}
UNWIND $messages AS said
WITH said, datetime(said.at) AS at
CALL (said, at) {
  @latest_initiatives(i, said.room)
  WHERE i.state = 'leased' AND (i.message = said.text OR i.at - duration('PT1M') <= at <= i.until)
  WITH i
  LIMIT 1
  SET i.state = 'sent', i.seq = said.seq, i.at = CASE WHEN at > i.at THEN at ELSE i.at END
}
