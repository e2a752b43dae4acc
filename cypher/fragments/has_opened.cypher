// @has_opened(audience, now)
// Whether an audience's time has come. Only what is passed on from a time has an `opens_at`.
coalesce(audience.opens_at <= now, audience.opens_at IS NULL)
