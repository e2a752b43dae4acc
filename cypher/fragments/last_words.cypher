// @last_words(said)
// Of a list from @statements_on, those that nothing later takes the place of, each with the `first`
// that it replaced. It is `_last_words` of `social/facts/current.py`, which gives the reasons.
reduce(_standing = [], _new IN said | head([_rivals IN [[_old IN _standing
    WHERE _new.revises = _old.id OR NOT @denies_other(_new, _old)
      AND (_new.speaker = _old.speaker OR _new.spreads AND _old.spreads)
      AND (_new.is_news OR coalesce(_new.day = _old.day, true))
      AND (_new.meaning = _old.meaning OR NOT _new.by_llm
        OR _new.is_news AND NOT _old.is_constraint
          AND (_new.revises IS NULL OR _new.heard_in <> _old.heard_in))]]
  | head([_gone IN [CASE WHEN _new.is_news AND _new.due IS NOT NULL AND _new.revises IS NULL
      THEN _rivals[-1..] ELSE _rivals END]
    | CASE WHEN _gone = [] AND any(_old IN _standing WHERE @denies_other(_new, _old)) THEN _standing
      ELSE [_old IN _standing WHERE none(_one IN _gone WHERE _one.id = _old.id)]
        + _new {.*, first: coalesce(_gone[0].first, _new)} END])]))
