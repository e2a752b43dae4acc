// @audiences_for(present)
// What @visible takes, for a list of people's ids. Null is the operator. If one of them is not in
// the graph, only what is public may be heard.
CASE WHEN present IS NULL THEN ['*'] ELSE head(COLLECT {
  WITH COLLECT {
    UNWIND present AS _given
    MATCH (_listed:Person {tenant: $tenant, agent: $agent, id: _given})
    RETURN @kept(_listed)
  } AS _found
  WITH CASE WHEN size(_found) = size(present)
    THEN [_one IN _found WHERE NOT _one:Agent] ELSE [] END AS _listeners,
    coalesce(datetime($now), datetime()) AS _now
  RETURN @audiences_of(_listeners, _now)
}) END
