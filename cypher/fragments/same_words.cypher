// @same_words(one, other)
// As @same_reading, and with the same word for the same person. "Boyfriend" and "fiance" are of one
// kind, but whoever heard the first need not know the second.
(@same_reading(one, other) AND startNode(one) = startNode(other)
  AND coalesce(one.role = other.role, true))
