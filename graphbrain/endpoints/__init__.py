"""Calls to the host's language model and embedder."""
