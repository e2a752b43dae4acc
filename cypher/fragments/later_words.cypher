// @later_words(facts)
// For each of a list of facts, the latest visible statements that followed it on the same matter, so
// that a reader who has found a fact never misses what became of it.
COLLECT {
  UNWIND facts AS _fact
  WITH _fact.slot AS _slot, min(_fact.id) AS _since,
    CASE WHEN _fact.subject IS NULL THEN coalesce(@subject_of(_fact), @holder_of(_fact)) END AS _who
  CALL (_slot, _since, _who) {
    MATCH (_later:Signal {tenant: $tenant, agent: $agent, slot: _slot})
    USING INDEX SEEK _later:Signal(tenant, agent, slot, id)
    WHERE _later.id > _since AND @visible(_later)
      AND (_who IS NULL OR _who = coalesce(@subject_of(_later), @holder_of(_later)))
    RETURN _later
    ORDER BY _later.tenant DESC, _later.agent DESC, _later.slot DESC, _later.id DESC
    LIMIT 20
  }
  RETURN _later
}
