// @statements_on(matter)
// The visible statements on a matter, as maps and oldest first. A matter is {tenant, agent, slot,
// who, plan}: Bloom binds no brain for a scene action. Whoever says that "the interview" is off or
// has moved also changes their own `plan` of that name.
COLLECT {
  UNWIND COLLECT {
    MATCH (_s:Signal {tenant: matter.tenant, agent: matter.agent, slot: matter.slot})
    USING INDEX SEEK _s:Signal(tenant, agent, slot, id)
    WHERE _s.id IS NOT NULL AND @visible(_s) AND (matter.who IS NULL OR matter.who = @whose(_s))
    RETURN _s {.kind, .value, .due, node: _s}
  } + COLLECT {
    UNWIND CASE WHEN matter.plan IS NOT NULL THEN matter.who END AS _planner
    MATCH (_planner)-[:BELIEVES]->(_change:Belief)
    WHERE @visible(_change) AND _change.topics[0] = matter.plan
      AND (_change.key = 'cancelled' OR @day_named(_change) IS NOT NULL)
    RETURN {
      kind: 'intention', value: _change.value <> true, node: _change,
      due: datetime(toString(@day_named(_change)) + 'T17:00Z')
    }
  } AS _read
  WITH _read, _read.node AS _node
  WHERE _node.basis <> 'relayed' AND NOT @is_replaced(_node)
  WITH _read, _node, coalesce(@holder_of(_node).id, '') AS _speaker
  RETURN _read {
    .*, id: _node.id, speaker: _speaker, status: _node.status, revises: _node.revises,
    meaning: toLower(toString(_read.value)), is_news: _node.basis = 'news',
    is_constraint: coalesce(_node.constraint, false), by_llm: coalesce(_node.by, '') = 'llm',
    spreads: _read.kind = 'belief' AND (_speaker = '' OR _node.basis IN ['fact', 'news']),
    day: date(_read.due + duration({seconds: coalesce(_node.utc_offset, 0)})),
    heard_in: coalesce(@message_of(_node).heard_in, _node.audience)
  }
  ORDER BY _node.id
}
