"""Keeps every memory's vector in step with the brain's embedder."""

from collections.abc import Iterable
from functools import partial

from graphbrain.endpoints.vectors import Vector, Vectors
from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.ingest import records
from graphbrain.runtime import Runtime

_AT_ONCE = 256
_LONGEST_ERROR = 300


def catch_up(runtime: Runtime, vectors: Vectors, limit: int) -> int:
    """Embed up to `limit` memories that have no vector, or another embedder's."""
    done, after, error = 0, "", None
    try:
        while done < limit:
            wanted = {"after": after, "count": min(_AT_ONCE, limit - done)}
            rows = runtime.store.read(partial(_missing, vectors.fingerprint, wanted))
            if not rows:
                break
            found = vectors.embed([row["text"] for row in rows])
            runtime.write(partial(_store, rows, found))
            done, after = done + len(rows), rows[-1]["id"]
    except Exception as cause:  # a host's own callable may raise anything
        error = (
            f"{type(cause).__name__}: {cause}"[:_LONGEST_ERROR].encode(errors="replace").decode()
        )

    def settle(tx: Tx) -> None:
        is_behind = error or _missing(vectors.fingerprint, {"after": "", "count": 1}, tx)
        tx.rows(
            "memory/vectors/settle",
            embedder=None if is_behind else vectors.fingerprint,
            error=error,
        )

    runtime.write(settle)
    return done


def status(runtime: Runtime, vectors: Vectors) -> Row:
    # An embedder that is down may not even give its fingerprint; then no vector counts as its own.
    embedder = vectors.fingerprint if vectors.attempt([""]) else "unknown"
    return runtime.store.read(lambda tx: tx.rows("memory/vectors/status", embedder=embedder)[0])


def _missing(embedder: str, wanted: Row, tx: Tx) -> list[Row]:
    return tx.rows("memory/vectors/missing", embedder=embedder, **wanted)


def _store(rows: list[Row], found: Iterable[Vector], tx: WriteTx) -> None:
    records.embed(tx, [(row["id"], row["text"], v) for row, v in zip(rows, found, strict=True)])
