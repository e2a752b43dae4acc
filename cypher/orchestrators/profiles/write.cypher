// Ends a lease and stores what the LLM wrote, unless a retraction has taken the lease away. A field
// that it left out stays as it was. After a failed call, $read is 0 and $at is null.
// Example: {id: '9f…:3c…', lease: 'a1…', read: 5, at: datetime(), summary: 'A keen runner.',
//           style: null, topics: ['running']}
// Unfiltered: it only writes.
MATCH (p:Profile {tenant: $tenant, agent: $agent, id: $id})
WHERE p.lease = $lease
SET p += {
  lease: null, leased_until: null, unread: p.unread - $read,
  read_at: coalesce(datetime($at), p.read_at), summary: coalesce($summary, p.summary),
  style: coalesce($style, p.style), topics: coalesce($topics, p.topics)
}
RETURN count(p) AS written
