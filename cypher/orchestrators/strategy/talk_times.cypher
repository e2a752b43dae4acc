// When the latest $most visible messages of a room were said, in epoch microseconds, oldest first.
// Example: {room: 'dm-ana', audiences: ['everyone'], most: 500}
WITH $audiences AS audiences
@latest_in_room(m, audiences, $most)
WITH m ORDER BY m.at DESC LIMIT $most
RETURN reverse(collect(@micros(m.at))) AS times
