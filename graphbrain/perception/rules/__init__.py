"""The hand-written English rules, which need no model."""
