// @gender_of(person)
// The gender that the host declared, or else that of the person's latest visible role that implies
// one, as "sister" does.
coalesce(person.gender, head(COLLECT {
  MATCH (person)-[_role:RELATED]->()
  WHERE _role.gender IS NOT NULL AND @visible(_role)
  RETURN _role.gender ORDER BY _role.at DESC, _role.seq DESC, _role.gender
}))
