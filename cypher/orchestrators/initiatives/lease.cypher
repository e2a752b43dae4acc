// Takes the lease to speak in a room. It holds hashes of the matter and the message, and no text.
// Example: {id: '9f…:7', room: 'home', at: datetime(), until: datetime(), seq: 7, message: '3c…'}
CREATE (:Initiative {
  tenant: $tenant, agent: $agent, id: $id, room: $room, at: datetime($at), until: datetime($until),
  seq: $seq, message: $message, state: 'leased'
})
