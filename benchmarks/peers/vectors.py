"""One embedder's vectors, computed before anything is timed and kept between runs."""

import hashlib
import sqlite3
from array import array
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import track

from graphbrain import LocalEmbedder

DIMENSIONS = 384
_AT_ONCE = 256


class Vectors:
    """An embedder that only looks up, except inside `computing`."""

    def __init__(self, texts: Iterable[str]) -> None:
        embedder = self._embedder = LocalEmbedder()
        self._may_compute = False
        self.name = embedder.name
        self.misses: list[str] = []
        """Kept because a system may swallow its embedder's error and carry on without it."""
        keys = {text: self._key(text) for text in map(_plain, texts)}
        folder = user_cache_path("graphbrain-benchmarks", ensure_exists=True)
        with closing(sqlite3.connect(folder / "vectors.sqlite", isolation_level=None)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (key PRIMARY KEY, vector)")
            known = dict(cache.execute("SELECT key, vector FROM vectors"))
            missing = sorted((text for text, key in keys.items() if key not in known), key=len)
            starts = range(0, len(missing), _AT_ONCE)
            for start in track(starts, "Embedding", console=Console(stderr=True), transient=True):
                part = missing[start : start + _AT_ONCE]
                packed = (array("f", vector).tobytes() for vector in embedder(part))
                new = dict(zip(map(keys.get, part), packed, strict=True))
                cache.execute("BEGIN")
                cache.executemany("REPLACE INTO vectors VALUES (?, ?)", new.items())
                cache.execute("COMMIT")
                known |= new
        self._vectors = {text: array("f", known[key]) for text, key in keys.items()}

    @contextmanager
    def computing(self) -> Iterator[None]:
        """For untimed work whose texts are not known beforehand."""
        self._may_compute = True
        try:
            yield
        finally:
            self._may_compute = False

    def __call__(self, texts: list[str]) -> list[list[float]]:
        if self._may_compute and (new := [*{*map(_plain, texts)} - self._vectors.keys()]):
            made = (array("f", vector) for vector in self._embedder(new))
            self._vectors.update(zip(new, made, strict=True))
        return [self.of(text) for text in texts]

    def of(self, text: str) -> list[float]:
        if (vector := self._vectors.get(_plain(text))) is None:
            self.misses.append(text)
            raise LookupError(f"No vector was computed for {text!r}")
        return vector.tolist()

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(f"{self.name}\n{text}".encode()).digest()


def _plain(text: str) -> str:
    """The model's tokenizer ignores spacing, which the peers each tidy in their own way."""
    return " ".join(text.split())
