// The `seq` at which $other was merged, and the MENTIONS edges made since then in $audiences that
// depend on whom the listeners knew of, as [audience, person, [[room, message]]]. An unmerge checks
// them again, because the two ids no longer pool what they know.
// Example: {other: 'ana@discord', audiences: ['3c…']}
// Unfiltered (link, m): `m` is reached from one of $audiences, and `unmerge` checks each link for
// its own audience.
MATCH (other:Person {tenant: $tenant, agent: $agent, id: $other})
MATCH (other)-[merged:MERGED_INTO]->()
RETURN merged.seq AS seq, COLLECT {
  @each_audience(id)
  MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})
  MATCH (audience)<-[:VISIBLE_TO]-(m)-[link:MENTIONS {how: 'acquaintance'}]->(person)
  WHERE m.seq > merged.seq
  WITH link.audience AS audience, @end_id(link, person) AS person,
    collect([m.room, m.message_id]) AS messages
  RETURN [audience, person, messages]
} AS links
