// The latest $count visible copies that were passed on in the $seconds up to $now, with their
// recipients as the speaker named them. A copy is left out if it is the viewer's own, if those
// present heard its original, or if the agent has since said half of its terms (both of two) in
// $room.
// Example: {room: 'home', viewer: 'ben', audiences: ['9f…'], now: datetime(), seconds: 1e6, count: 3,
//           date_mark: '@'}
// Unfiltered (request, said): only the names of recipients come from the request, to those whom they
// name. The index seek on `heard_in` filters what the agent said.
WITH datetime($now) AS now
MATCH (request:Request {tenant: $tenant, agent: $agent})
USING INDEX SEEK request:Request(tenant, agent, tell_from)
WHERE now - duration({seconds: $seconds}) <= request.tell_from <= now
MATCH (original:Memory)<-[:COVERS]-(request)-[:RELEASED]->(copy:Memory)
WHERE @visible(copy) AND NOT @visible(original)
  AND NOT EXISTS { (:Person {id: $viewer})-[:SAID]->(copy) }
WITH request, copy, [term IN split(copy.terms, ' ') WHERE term <> '' AND NOT term STARTS WITH $date_mark] AS terms
WHERE terms <> [] AND NOT EXISTS {
  @each_audience(audience)
  CALL (audience, request) {
    MATCH (said:Memory {tenant: $tenant, agent: $agent, room: $room, heard_in: audience})
    USING INDEX SEEK said:Memory(tenant, agent, room, heard_in, at, seq)
    WHERE said.at >= request.tell_from AND said.seq IS NOT NULL
    RETURN said
    LIMIT 500
  }
  WITH said, terms, split(said.terms, ' ') AS told
  WHERE EXISTS { (:Agent)-[:SAID]->(said) }
    AND size([term IN terms WHERE term IN told]) > (size(terms) - 1) / 2 + toInteger(size(terms) = 2)
  RETURN said
}
WITH request, copy
ORDER BY request.tell_from DESC, copy.seq DESC
LIMIT $count
RETURN collect([
  @message_row(copy), CASE WHEN EXISTS { ()-[:ASKED]->(request) } THEN request.to ELSE [] END
]) AS errands
