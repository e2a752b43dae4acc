"""Calls a host's embedder, and tells its vectors from another's."""

import logging
import math
import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from graphbrain.endpoints.embedders import Embedder
from graphbrain.types.errors import GraphbrainError
from graphbrain.types.ids import digest

_LONGEST = 2_000  # characters; most models read less
_AT_ONCE = 64
_PROBES = ["We are planning a birthday party.", "The dog is at the vet.", "会議は月曜日です"]
_PASSING = re.compile(r"\b429\b|rate.?limit|time(?:d )?out", re.IGNORECASE)
_log = logging.getLogger("graphbrain")


class Vector(NamedTuple):
    values: list[float] | None
    """`None` for a text in which the embedder finds no direction."""
    embedder: str


class Vectors:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    @cached_property
    def fingerprint(self) -> str:
        """From the embedder's `name`, or else from the shape of its answers to fixed texts."""
        if isinstance(name := getattr(self._embedder, "name", None), str):
            return digest(name)
        shapes = [
            f"{len(v)} {sorted(range(len(v)), key=lambda i: -abs(v[i]))[:3]} {max(v):.1g}"
            for v in self._call(_PROBES)
        ]
        return digest(getattr(self._embedder, "__qualname__", None), *shapes)

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        """It raises whatever the embedder does."""
        wanted = list(dict.fromkeys(text[:_LONGEST] for text in texts if text.strip()))
        found: dict[str, list[float]] = {}
        for start in range(0, len(wanted), _AT_ONCE):
            part = wanted[start : start + _AT_ONCE]
            found |= {t: v for t, v in zip(part, self._call(part), strict=True) if any(v)}
        return [Vector(found.get(text[:_LONGEST]), self.fingerprint) for text in texts]

    def embed_all(self, texts: Sequence[str]) -> list[Vector]:
        """As `embed`, but a text that the embedder refuses is shortened until it is taken.

        Servers refuse a text over their model's token limit, each with an error of its own. So the
        text is blamed whenever the embedder still answers a short one. If it does not, or the error
        is a rate limit or a timeout, this raises.
        """
        try:
            return self.embed(texts)
        except Exception as error:  # a host's own callable may raise anything
            if len(texts) == 1 and _PASSING.search(f"{type(error).__name__}: {error}"):
                raise
            self._call(_PROBES[:1])
        if middle := len(texts) // 2:
            return self.embed_all(texts[:middle]) + self.embed_all(texts[middle:])
        text = texts[0][:_LONGEST]
        return self.embed_all([text[: len(text) // 2]])  # an empty text needs no call

    def attempt(self, texts: Sequence[str]) -> list[Vector] | None:
        """`None` if the embedder fails. Text search carries on, and `tick` catches up."""
        try:
            return self.embed(texts)
        except Exception as error:  # a host's own callable may raise anything
            _log.warning("The embedder failed: %s: %s", type(error).__name__, error)
            return None

    def _call(self, texts: list[str]) -> list[list[float]]:
        vectors = [[float(x) for x in vector] for vector in self._embedder(list(texts))]
        if len(vectors) != len(texts) or not all(v and all(map(math.isfinite, v)) for v in vectors):
            raise GraphbrainError(
                "An embedder must return one list of finite numbers for each text"
            )
        return vectors
