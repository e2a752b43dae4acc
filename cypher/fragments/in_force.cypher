// @in_force(role, now)
// Whether a RELATED edge has begun and has not ended, by its own dates.
(coalesce(role.since <= now, true) AND coalesce(now < role.until, true))
