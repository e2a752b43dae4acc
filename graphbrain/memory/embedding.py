"""Keeps the vectors of memories and facts in step with the brain's embedder."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from graphbrain.endpoints import asking
from graphbrain.endpoints.vectors import Vector, Vectors
from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.ingest import records
from graphbrain.runtime import Runtime

_AT_ONCE = 256
_MEMORIES, _FACTS = "memory/vectors/missing", "memory/vectors/missing_facts"


def catch_up(runtime: Runtime, vectors: Vectors, limit: int) -> int:
    """Embed up to `limit` memories, and as many facts, that lack a vector from this embedder."""
    done, error = Counter[str](), None
    try:
        for query, store in ((_MEMORIES, _store), (_FACTS, _store_facts)):
            after = ""
            while (count := min(_AT_ONCE, limit - done[query])) and (
                rows := runtime.store.read(partial(_missing, query, vectors, after, count))
            ):
                runtime.write(partial(store, rows, vectors.embed_all([r["text"] for r in rows])))
                done[query] += len(rows)
                after = rows[-1]["id"]
    except Exception as cause:  # a host's own callable may raise anything
        error = asking.cause(cause)

    def settle(tx: Tx) -> None:
        memories, facts = (
            None if error or _missing(query, vectors, "", 1, tx) else vectors.fingerprint
            for query in (_MEMORIES, _FACTS)
        )
        tx.rows("memory/vectors/settle", embedder=memories, fact_embedder=facts, error=error)

    runtime.write(settle)
    return done[_MEMORIES]


def status(runtime: Runtime, vectors: Vectors) -> Row:
    # An embedder that is down may not even give its fingerprint; then no vector counts as its own.
    embedder = vectors.fingerprint if vectors.attempt([""]) else "unknown"
    return runtime.store.read(lambda tx: tx.rows("memory/vectors/status", embedder=embedder)[0])


def _missing(query: str, vectors: Vectors, after: str, count: int, tx: Tx) -> list[Row]:
    return tx.rows(query, embedder=vectors.fingerprint, after=after, count=count)


def _store(rows: list[Row], found: Iterable[Vector], tx: WriteTx) -> None:
    records.embed(tx, [(row["id"], row["text"], v) for row, v in zip(rows, found, strict=True)])


def _store_facts(rows: list[Row], found: Sequence[Vector], tx: WriteTx) -> None:
    given = [{"id": row["id"], "values": v.values} for row, v in zip(rows, found, strict=True)]
    tx.rows("memory/vectors/store_facts", embedder=found[0].embedder, vectors=given)
