"""Fills an empty brain from an archive.

A large archive does not fit one transaction. So the `Brain` node is marked from the first to the
last, and a restore that finds the mark clears away what the earlier one left.
"""

import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import neo4j

from graphbrain.graph import queries, search
from graphbrain.graph.store import Row, Store, Tx, WriteTx
from graphbrain.memory.archive.format import Archive
from graphbrain.memory.archive.reading import Reader
from graphbrain.memory.archive.renaming import Renaming
from graphbrain.runtime import Runtime
from graphbrain.types.errors import GraphbrainError, InvalidInputError

T = TypeVar("T")

_ROWS_PER_STEP = 5_000
_BYTES_PER_STEP = 4_000_000
_NODES_PER_DELETION = 1_000  # also more than the names that an agent can have


def restore(runtime: Runtime, source: Path) -> Archive:
    """Check the whole file, then load it. If that is interrupted, call it again."""
    agent = runtime.store.agent
    try:
        if source.exists() and not source.is_file():
            raise InvalidInputError(f"{source} is not a plain file, which restore must read twice")
        file = source.open("rb")
    except OSError as error:
        raise InvalidInputError(
            f"Cannot read {source}: {error.strerror}. Check the path."
        ) from None
    with file:
        reader = Reader(file, source)
        contents = reader.check()
        renaming = None
        if contents.agent != agent:
            if agent in contents.ids["Person"]:
                raise InvalidInputError(
                    f"{source} has a person {agent!r}, so that cannot be its agent's id: "
                    f"restore it as {contents.agent!r}, or under an id that nobody in it has"
                )
            renaming = Renaming(contents.agent, agent, contents.ids["Person"])
        contents.ids.clear()
        _Restoration(runtime.store, renaming).run(reader.rows())
    return contents.counts


class _Restoration:
    def __init__(self, store: Store, renaming: Renaming | None) -> None:
        self._store, self._renaming = store, renaming
        self._scope = {"tenant": store.tenant, "agent": store.agent}
        self._step: str | None = None
        self._elements: dict[str, dict[str, str]] = defaultdict(dict)
        """Neo4j's own id of each node, by label and id. No query can seek by a label in a row."""

    def run(self, rows: Iterable[tuple[Row, int]]) -> None:
        while self._commit(self._clear):
            pass
        brain: Row = {}
        for chunk in _chunks(rows):
            groups = defaultdict(list)
            for row in chunk:
                if self._renaming:
                    self._renaming.apply(row)
                if row.get("node") == "Brain":
                    brain = row
                elif "node" in row:
                    groups["node", row["node"]].append(row)
                else:
                    groups["edge", row["edge"]].append(row)
            self._commit(partial(self._create, groups))
        self._commit(partial(self._finish, brain))

    def _commit(self, work: Callable[[neo4j.ManagedTransaction], T]) -> T:
        """Run one step under the brain's lock, provided that no other restore has begun."""
        step = uuid.uuid4().hex

        def guarded(transaction: neo4j.ManagedTransaction) -> T:
            tx = Tx(transaction, **self._scope)
            tx.rows("graph/brains/lock", events=0)
            (state,) = tx.rows("memory/archive/state")
            if self._step not in (None, state["step"]):
                raise GraphbrainError(
                    "Another restore has taken over this brain, or a connection was lost: "
                    "if no other is running, run this one again"
                )
            self._elements["Brain"]["brain"] = state["element"]  # an unfinished erasure starts here
            if state["step"] is None:
                _require_empty(tx)
            tx.rows("memory/archive/advance", step=step)
            return work(transaction)

        result = self._store.database.transact(guarded, write=True)
        self._step = step
        return result

    def _clear(self, transaction: neo4j.ManagedTransaction) -> bool:
        tx = Tx(transaction, **self._scope)
        elements = [node["element"] for node in _some_nodes(tx) if node["label"] != "Brain"]
        tx.rows("memory/deletion/nodes", elements=elements)
        return bool(elements)

    def _create(
        self, groups: dict[tuple[str, str], list[Row]], transaction: neo4j.ManagedTransaction
    ) -> None:
        def run(name: str, **parameters: Any) -> neo4j.Result:
            # Not through `Tx`: these rows hold no datetimes for it to look for.
            return transaction.run(queries.load(name), parameters)

        tx = Tx(transaction, **self._scope)
        for (kind, name), rows in groups.items():
            if kind == "edge":
                run(
                    "memory/archive/create_edges", type=name, rows=list(map(self._edge, rows))
                ).consume()
            else:
                nodes = [self._node(tx, row) for row in rows]
                (created,) = run("memory/archive/create_nodes", label=name, rows=nodes).value()
                self._elements[name].update(created)

    def _finish(self, brain: Row, transaction: neo4j.ManagedTransaction) -> None:
        tx = Tx(transaction, **self._scope)
        tx.rows("memory/archive/finish", row=self._node(tx, brain))
        if self._renaming:
            writing = WriteTx(tx, 0)
            self._renaming.rename_agent(writing)
            writing.flush()

    def _node(self, tx: Tx, row: Row) -> Row:
        properties = row.get("properties", {}) | self._scope | {"id": row["id"]}
        if "scope" in properties:
            properties["scope"] = search.scope(tx, properties.get("audience"))
        return {"properties": properties, "times": _times(row)}

    def _edge(self, row: Row) -> Row:
        properties = row.get("properties", {})
        start, end = (self._elements[label][id] for label, id in (row["from"], row["to"]))
        properties = properties | self._scope if "id" in properties else properties
        return {"start": start, "end": end, "properties": properties, "times": _times(row)}


def _times(row: Row) -> Row:
    """A row's times. They are set last, so none may stand in for a part of its key."""
    return {k: v for k, v in row.get("times", {}).items() if k not in ("tenant", "agent", "id")}


def _require_empty(tx: Tx) -> None:
    for node in _some_nodes(tx):
        is_agent = (node["label"], node["id"]) == ("Person", tx.agent)
        if not is_agent and node["label"] not in ("Brain", "Name"):
            raise InvalidInputError(
                f"Agent {tx.agent!r} in tenant {tx.tenant!r} is not empty, so nothing was "
                "restored: use a new folder, tenant or agent"
            )


def _some_nodes(tx: Tx) -> list[Row]:
    return tx.rows("memory/archive/nodes", limit=_NODES_PER_DELETION, whole=False)


def _chunks(rows: Iterable[tuple[Row, int]]) -> Iterator[list[Row]]:
    chunk, total = [], 0
    for row, size in rows:
        chunk.append(row)
        total += size
        if len(chunk) == _ROWS_PER_STEP or total >= _BYTES_PER_STEP:
            yield chunk
            chunk, total = [], 0
    yield chunk
