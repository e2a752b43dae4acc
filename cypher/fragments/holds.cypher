// @holds(role, one, other, now)
// Whether a RELATED edge between two people holds: it is in force, and no visible role replaces it.
// The caller checks that the role itself is visible.
(@in_force(role, now) AND NOT EXISTS {
  (one)-[_later:RELATED {bond: role.bond}]-(other)
  WHERE @visible(_later)
    AND @replaces(_later, role, now)
})
