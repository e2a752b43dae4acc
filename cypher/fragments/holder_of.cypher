// @holder_of(fact)
// The Person who holds a belief, desire or intention. A witnessed event has none.
// Unfiltered (fact): the caller has filtered it.
head([(_holder)-[:BELIEVES|DESIRES|INTENDS]->(fact) | _holder])
