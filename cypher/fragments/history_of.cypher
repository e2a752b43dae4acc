// @history_of(audience)
// The `history` that applies to an audience now. Until the LLM has read its messages for
// confidences, it lets in no later member.
CASE WHEN audience.unscreened THEN 'sealed' ELSE audience.history END
