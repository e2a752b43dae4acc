// @with_exchanges(message, score, fact, is_match)
// Ends a query whose rows are visible messages, the best first. It returns them as `found`, and as
// `around` the visible lines near the first $wide matches, each with how far it is from which.
WITH collect([@message_row(message), score, fact, is_match]) AS _found,
  collect(CASE WHEN is_match THEN message END)[..$wide] AS _matches
CALL (_matches) {
  UNWIND _matches AS _match
  CALL (_match) {
    MATCH (_match) (()<-[:AFTER]-(_later) WHERE @visible(_later)){1,6} (_line)
    RETURN _line, size(_later) AS _step
    UNION ALL
    MATCH (_match) (()-[:AFTER]->(_earlier) WHERE @visible(_earlier)){1,3} (_line)
    RETURN _line, -size(_earlier) AS _step
  }
  WITH _line, collect([_match.id, _step]) AS _steps
  WHERE _line.text <> '' AND NOT _line.id IN $skip
  RETURN collect([@message_row(_line), _steps]) AS _around
}
RETURN {found: _found, around: _around} AS recalled
