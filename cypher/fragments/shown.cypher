// @shown(message)
// A memory's text as a model may be given it: without the values that somebody has had forgotten.
coalesce(message.masked, message.text)
