// The last message of $room that was said to one of $audiences.
// Example: {room: 'home', audiences: ['everyone']}
@latest_in_room(m, $audiences, 1)
RETURN m.room AS room, m.message_id AS id
ORDER BY m.at DESC, m.seq DESC
LIMIT 1
