// @same_reading(one, other)
// Whether two edges of one pair are the same role or rating, or both rest on messages and are of one
// kind. Each audience that heard a role has an edge of its own, and they are retracted together.
(one = other OR coalesce(other.corrected, other.how <> 'host') AND coalesce(one.corrected, one.how <> 'host')
  AND one.kind IN [other.kind, other.inverse] AND (one.until IS NULL) = (other.until IS NULL))
