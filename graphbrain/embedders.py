"""Embedders, which add meaning to the search for memories."""

from collections.abc import Callable, Sequence

Embedder = Callable[[list[str]], Sequence[Sequence[float]]]
"""Given texts, it returns a vector for each, or raises. A `name` attribute identifies it."""
