// @day_named(fact)
// The date that a fact gives as the day of an occasion, or null. A host may record any value under
// the key 'day', so the date is counted from the first of its month, which cannot fail.
CASE WHEN fact.key = 'day' AND toString(fact.value) =~ '[0-9]{4}-(0[1-9]|1[0-2])-[0-3][0-9]'
  THEN date(left(fact.value, 7)) + duration({days: toInteger(right(fact.value, 2)) - 1}) END
