// @is_replaced(fact)
// Whether the LLM has read the same matter in the same message, and that reading is visible.
// Unfiltered (fact): the caller has filtered it.
EXISTS { (fact)<-[:REPLACES]-(_better) WHERE @visible(_better) }
