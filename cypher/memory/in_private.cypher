// The text and terms of the $count memories, and of as many facts, that best match each of $searches
// among $audiences. Only a yes or no for the host is made of them.
// Example: {searches: ['+scope:(5e…)^0 +terms:("parti")'], audiences: ['9f…'], count: 10}
UNWIND $searches AS search
UNWIND ['graphbrain_memory_terms', 'graphbrain_fact_terms'] AS index
CALL db.index.fulltext.queryNodes(index, search, {limit: $count}) YIELD node
WHERE node.tenant = $tenant AND node.agent = $agent AND @visible(node)
RETURN collect([coalesce(@shown(node), ''), node.terms]) AS matches
