// @replaces(later, role, now)
// Whether one RELATED edge replaces another of the same pair and bond. It must have been stated
// later, have begun by now, and not have ended before the other began. If it is a period with a
// start and an end that has passed, it replaces only its own kind of role.
([later.at, later.seq, later.id] > [role.at, role.seq, role.id]
  AND coalesce(later.since <= now, true) AND coalesce(role.since < later.until, true)
  AND (later.since IS NULL OR coalesce(now < later.until, true)
    OR later.kind IN [role.kind, role.inverse]))
