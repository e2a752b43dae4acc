// @holds_among(role, stated, now)
// As @holds, for a query that has already collected the pair's visible roles in `stated`.
(@in_force(role, now)
  AND none(_later IN stated WHERE _later.bond = role.bond
    AND @replaces(_later, role, now)))
