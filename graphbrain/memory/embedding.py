"""Keeps the vectors of memories and facts in step with the brain's embedder."""

from collections.abc import Iterable, Sequence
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
        _catch_up_on_facts(runtime, vectors, limit)
    except Exception as cause:  # a host's own callable may raise anything
        error = (
            f"{type(cause).__name__}: {cause}"[:_LONGEST_ERROR].encode(errors="replace").decode()
        )

    def settle(tx: Tx) -> None:
        is_behind = error or _missing(vectors.fingerprint, {"after": "", "count": 1}, tx)
        lacks_facts = error or _missing_facts(vectors.fingerprint, {"after": "", "count": 1}, tx)
        tx.rows(
            "memory/vectors/settle",
            embedder=None if is_behind else vectors.fingerprint,
            fact_embedder=None if lacks_facts else vectors.fingerprint,
            error=error,
        )

    runtime.write(settle)
    return done


def _catch_up_on_facts(runtime: Runtime, vectors: Vectors, limit: int) -> None:
    after = ""
    while count := min(_AT_ONCE, limit):
        wanted = {"after": after, "count": count}
        if not (rows := runtime.store.read(partial(_missing_facts, vectors.fingerprint, wanted))):
            return
        found = vectors.embed([row["text"] for row in rows])
        runtime.write(partial(_store_facts, rows, found))
        after, limit = rows[-1]["id"], limit - len(rows)


def status(runtime: Runtime, vectors: Vectors) -> Row:
    # An embedder that is down may not even give its fingerprint; then no vector counts as its own.
    embedder = vectors.fingerprint if vectors.attempt([""]) else "unknown"
    return runtime.store.read(lambda tx: tx.rows("memory/vectors/status", embedder=embedder)[0])


def _missing(embedder: str, wanted: Row, tx: Tx) -> list[Row]:
    return tx.rows("memory/vectors/missing", embedder=embedder, **wanted)


def _store(rows: list[Row], found: Iterable[Vector], tx: WriteTx) -> None:
    records.embed(tx, [(row["id"], row["text"], v) for row, v in zip(rows, found, strict=True)])


def _missing_facts(embedder: str, wanted: Row, tx: Tx) -> list[Row]:
    return tx.rows("memory/vectors/missing_facts", embedder=embedder, **wanted)


def _store_facts(rows: list[Row], found: Sequence[Vector], tx: WriteTx) -> None:
    given = [{"id": row["id"], "values": v.values} for row, v in zip(rows, found, strict=True)]
    tx.rows("memory/vectors/store_facts", embedder=found[0].embedder, vectors=given)
