// @current_facts(facts, now, half_lives, $audiences)
// Those of a list of facts that still stand, as {fact, kind, status, due}. It follows `current` in
// `social/facts/current.py`, and also leaves out what is done or dropped. `half_lives` gives seconds
// by kind, and a kind that it lacks does not fade.
// Unfiltered (_last): it comes from @statements_on, which gives only what is visible.
COLLECT {
  UNWIND facts AS _fact
  WITH DISTINCT {
    tenant: _fact.tenant, agent: _fact.agent, slot: _fact.slot, who: @whose(_fact),
    plan: CASE WHEN _fact:Intention AND _fact.subject IS NULL THEN toLower(_fact.key) END
  } AS _matter
  WITH @statements_on(_matter) AS _said
  UNWIND @last_words(_said) AS _word
  WITH DISTINCT _word, _word.node AS _last
  WHERE CASE _word.kind WHEN _last.kind THEN _last ELSE _word.first.node END IN facts
  WITH _word, _last, coalesce(_word.due, CASE WHEN _word.value <> false THEN _word.first.due END,
    // The rules keep the day of an occasion apart from its time and its place.
    head([_day IN COLLECT {
      MATCH (_last)-[:ABOUT]->(_occasion:Topic {name: _last.topics[0]})
      WHERE _last.key IN ['day', 'time', 'place'] AND _last.subject IS NOT NULL
      MATCH (_occasion)<-[:ABOUT]-(_dated:Belief {key: 'day'})
      WHERE @visible(_dated) AND NOT @is_replaced(_dated)
      RETURN @day_named(_dated) ORDER BY _dated.id DESC LIMIT 1
    } WHERE _day >= date(_last.at) | datetime(toString(_day) + 'T00:00Z')])) AS _due,
    duration({seconds: coalesce(_last.utc_offset, 0)}) AS _offset
  WITH _word, _last, _due, CASE
    WHEN _word.status IS NOT NULL THEN _word.status
    WHEN _word.kind = 'intention' AND _word.value = false THEN 'dropped'
    WHEN _word.first.status IS NOT NULL THEN 'open'
    WHEN date(_due + _offset) < date(datetime({datetime: now, timezone: 'Z'}) + _offset) THEN 'past'
    ELSE 'current' END AS _status,
    now.epochSeconds - CASE WHEN _due > _last.at THEN _due ELSE _last.at END.epochSeconds AS _idle,
    half_lives[CASE _last.lasts WHEN 'hours' THEN 'intention' ELSE _word.kind END] AS _half_life
  WHERE _status IN ['current', 'past', 'open'] AND (_half_life IS NULL OR _idle <= 0
    OR _last.confidence * 0.5 ^ (_idle / toFloat(_half_life)) >= 0.1
    OR _status = 'open' AND coalesce(_last.lasts, '') <> 'hours'
    OR _status = 'past' AND _idle <= 7 * 86400 AND coalesce(_last.lasts, '') <> 'hours'
    OR _status = 'current' AND _last.lasts = 'always')
  RETURN {fact: _last, kind: _word.kind, status: _status, due: _due}
}
