// @drawn_facts(facts)
// Returns for Bloom the 100 latest of a list of facts that still stand, with the edges to their
// holders, people and topics. Bloom has no Config, so nothing fades.
// Unfiltered (_drawn): Bloom is the operator's.
WITH facts, ['*'] AS _all, datetime() AS _now, {} AS _for_ever
UNWIND @current_facts(facts, _now, _for_ever, _all) AS _row
WITH DISTINCT _row.fact AS _drawn
ORDER BY _drawn.id DESC
LIMIT 100
MATCH _path = (_drawn)-[:ABOUT|BELIEVES|DESIRES|INTENDS]-()
RETURN _path
