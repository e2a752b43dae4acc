// @roles_of(person, now, $audiences)
// Returns each visible role that holds between `person` and anybody else, oldest first, with the
// names and known genders of both.
MATCH (person)-[_held:RELATED]-(_other)
WHERE _other <> person AND @visible(_held) AND @holds(_held, person, _other, now)
WITH DISTINCT _held
ORDER BY _held.at, _held.seq, _held.id
RETURN _held {
  .id, .role, .since, .until, .how,
  ends: [_end IN [startNode(_held), endNode(_held)] | _end {.id, .name, gender: @gender_of(_end)}]
}
