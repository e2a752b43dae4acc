"""People and what they are to each other: identity, ties, kinship, stance and taglines."""
