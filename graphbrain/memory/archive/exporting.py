"""Writes a brain, or one person's part of it, to a file."""

import hashlib
import json
import os
import tempfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

import neo4j
from neo4j.exceptions import Neo4jError
from neo4j.time import DateTime

from graphbrain.audiences import audiences
from graphbrain.graph import queries, schema
from graphbrain.graph.database import is_timeout
from graphbrain.graph.store import Row, Store, Tx
from graphbrain.memory.archive import format
from graphbrain.memory.archive.format import Archive
from graphbrain.runtime import Runtime
from graphbrain.social import identity
from graphbrain.types.errors import DatabaseError, GraphbrainError, InvalidInputError, NotFoundError

_NO_LIMIT = 2**62
_NODES_PER_QUERY = 2_000
_EVENTS_PER_SECOND = 500  # the slowest export that is not taken to have stalled
_IMPLIED = frozenset({"tenant", "agent"})
_FOR_SEARCH = frozenset({"terms", "scope", "embedding", "embedder"})
_STAMP = frozenset({"stamp"})  # it changes with messages that the person may not have heard
_OVERALL = frozenset({"closeness", "layer", "valence", "community"})
"""What `annotate` puts on a person, from all audiences together."""


def export(runtime: Runtime, path: Path, person: str | None, unheard: bool) -> Archive:
    """Write a snapshot.

    Neo4j has no snapshot reads. So the brain is first read without its lock, and that copy is kept
    if nobody wrote meanwhile. Otherwise it is read again under the lock, for a limited time.
    """
    if unheard and person is None:
        raise InvalidInputError("unheard needs a person: a whole brain's export holds everything")
    store = runtime.store
    header = {
        "format": format.FORMAT,
        "version": format.VERSION,
        "schema": format.schema_version(),
        "agent": store.agent,
        "person": person,
        "exported_at": runtime.time().isoformat(),
    }

    def write(transaction: neo4j.Transaction, file: IO[bytes]) -> Archive:
        reader = _Reader(transaction, store)
        return _write(
            file, header, reader.whole() if person is None else reader.of(person, unheard)
        )

    with _replacing(path) as file:
        before = _version(store)
        if before.seq:  # an empty brain has its `Brain` node only under the lock
            with store.database.stream() as transaction, suppress(Neo4jError):
                archive = write(transaction, file)  # may fail if a writer deletes what it reads
                if _version(store) == before:
                    return archive
        file.seek(0)
        file.truncate()
        seconds = store.database.timeout / 2 + before.seq / _EVENTS_PER_SECOND
        with store.database.stream(seconds) as transaction, _timeout_explained(seconds):
            _lock(transaction, store)
            archive = write(transaction, file)
            _lock(transaction, store)  # fails if the time ran out, and so the lock was lost
            return archive


class _Version(NamedTuple):
    element: str
    """Neo4j's id of the `Brain` node, which changes if the brain is deleted and filled again."""
    seq: int


def _version(store: Store) -> _Version:
    """It takes the lock for a moment, and so waits for a commit that is under way."""
    with store.database.stream(store.database.timeout) as transaction:
        return _lock(transaction, store)


def _lock(transaction: neo4j.Transaction, store: Store) -> _Version:
    tx = Tx(transaction, store.tenant, store.agent)
    tx.rows("graph/brains/lock", events=0)
    (state,) = tx.rows("memory/archive/state")
    if state["step"]:
        raise InvalidInputError(
            "This brain holds part of an archive, or is partly deleted: "
            "let its restore or deletion finish, or run that again"
        )
    return _Version(state["element"], state["seq"])


@contextmanager
def _timeout_explained(seconds: float) -> Iterator[None]:
    try:
        yield
    except Neo4jError as error:
        if not is_timeout(error):
            raise
        raise DatabaseError(
            f"The export was stopped after {seconds:.0f} s, since this brain's writers were "
            "waiting for it: export when the brain is idle, or raise Config.transaction_timeout"
        ) from error


class _Reader:
    def __init__(self, transaction: neo4j.Transaction, store: Store) -> None:
        self._transaction = transaction
        self._tx = Tx(transaction, store.tenant, store.agent)

    def whole(self) -> Iterator[Row]:
        yield from _nodes(
            self._stream("memory/archive/nodes", limit=_NO_LIMIT, whole=True), _IMPLIED
        )
        starts = self._stream("memory/archive/nodes", limit=_NO_LIMIT, whole=False)
        types = sorted(schema.EDGES)
        while elements := [node[0] for node in islice(starts, _NODES_PER_QUERY)]:
            yield from _edges(self._stream("memory/archive/edges", elements=elements, types=types))

    def of(self, person: str, unheard: bool) -> Iterator[Row]:
        kept = identity.canonical(self._tx, [person])[person]
        if not self._tx.rows("social/people/get", id=kept):
            raise NotFoundError(f"This brain has no person {person!r}: check the id")
        if unheard or kept == self._tx.agent:  # who is in every audience
            heard, omitted = audiences.ALL, frozenset[str]()
        else:
            heard, omitted = audiences.visible(self._tx, [kept]), _OVERALL
        stream = partial(self._stream, person=kept, audiences=heard)
        yield from _nodes(
            stream("memory/archive/person_nodes"), _IMPLIED | _FOR_SEARCH | _STAMP, omitted
        )
        yield from _edges(stream("memory/archive/person_edges"))

    def _stream(self, name: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        tx, labels = self._tx, sorted(schema.LABELS)
        parameters |= {"tenant": tx.tenant, "agent": tx.agent, "labels": labels}
        return iter(self._transaction.run(queries.load(name), parameters))


def _nodes(
    records: Iterable[neo4j.Record],
    omitted: frozenset[str],
    of_people: frozenset[str] = frozenset(),
) -> Iterator[Row]:
    omitted |= {"id"}
    for _, label, id, properties in records:
        left_out = omitted | of_people if label == "Person" else omitted
        yield {"node": label, "id": id} | _values(properties, left_out)


def _edges(records: Iterable[neo4j.Record]) -> Iterator[Row]:
    for type, start, end, properties in chain.from_iterable(record[0] for record in records):
        yield {"edge": type, "from": start, "to": end} | _values(properties, _IMPLIED)


def _values(stored: Row, omitted: Collection[str]) -> dict[str, Row]:
    """Properties, with the times apart: JSON cannot tell one from a text that looks like it."""
    properties: Row = {}
    times: Row = {}
    for key, value in sorted(stored.items()):
        if isinstance(value, DateTime):
            times[key] = _iso(value)
        elif isinstance(value, list) and value and isinstance(value[0], DateTime):
            times[key] = [_iso(at) for at in value]
        elif key not in omitted:
            properties[key] = value
    return {part: row for part, row in (("properties", properties), ("times", times)) if row}


def _iso(at: DateTime) -> str:
    return at.iso_format().replace(".000000000", "")


def _write(file: IO[bytes], header: Row, rows: Iterable[Row]) -> Archive:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_refuse).encode
    checksum, nodes, edges = hashlib.sha256(), Counter[str](), 0

    def put(row: Row) -> None:
        line = f"{encode(row)}\n".encode()
        checksum.update(line)
        file.write(line)

    put(header)
    for row in rows:
        put(row)
        if "node" in row:
            nodes[row["node"]] += 1
        else:
            edges += 1
    archive = Archive.of(nodes, edges)
    put({"end": archive.model_dump(), "sha256": checksum.hexdigest()})
    return archive


def _refuse(value: object) -> None:
    raise GraphbrainError(
        f"The graph holds a {type(value).__name__}, which graphbrain did not write and an archive "
        "cannot hold: remove that property"
    )


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """An owner-only file that takes the place of `path` once it is whole."""
    try:
        if path.exists() and not path.is_file():
            raise InvalidInputError(f"{path} is a folder or a device: give a file's path")
        real = path.resolve()
        descriptor, draft = tempfile.mkstemp(".part", ".graphbrain-", real.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(real)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InvalidInputError(
            f"Cannot write {path}: {error.strerror}. Check its folder, or give another path."
        ) from error
