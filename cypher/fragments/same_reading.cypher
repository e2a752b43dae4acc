// @same_reading(one, other)
// Whether two edges of one pair are the same role or rating, or were both read from messages and say
// the same. Each audience that heard a role has an edge of its own, and they are retracted together.
(one = other OR other.how <> 'host' AND one.how <> 'host'
  AND one.kind IN [other.kind, other.inverse] AND (one.until IS NULL) = (other.until IS NULL))
