// @may_export(node)
// Whether $audiences may read a node of any label. One that has no audience, such as a name or a
// strategy, is as secret as its evidence. A signal with none is the agent's own.
CASE WHEN node.audience IS NOT NULL OR node:Signal THEN @visible(node)
  ELSE NOT EXISTS {
    (node)-[:EVIDENCE*1..2]->(_source)
    WHERE _source.audience IS NOT NULL AND NOT @visible(_source)
  }
END
