"""Hands an archive to an agent with another id."""

from collections.abc import Iterable

from graphbrain.graph.store import Row, WriteTx
from graphbrain.social import people
from graphbrain.social.pairs import dyad_id
from graphbrain.types.ids import digest

_IS_ABOUT = {"TALKS_TO": False, "TALKS_ABOUT": True}


class Renaming:
    """Changes the agent's id, and the ids that later writes will derive from it."""

    def __init__(self, old: str, new: str, persons: Iterable[str]) -> None:
        self._old, self._new = old, new
        self._ids = {("Person", old): new} | {
            ("Dyad", dyad_id(old, other)): dyad_id(new, other) for other in persons
        }

    def apply(self, row: Row) -> None:
        if "node" in row:
            row["id"] = self._ids.get((row["node"], row["id"]), row["id"])
            return
        for end in (row["from"], row["to"]):
            end[1] = self._ids.get((end[0], end[1]), end[1])
        if row["edge"] in _IS_ABOUT:
            properties = row.get("properties", {})
            a, b = (
                properties.get("start_as", row["from"][1]),
                properties.get("end_as", row["to"][1]),
            )
            if self._new in (a, b):
                properties["id"] = digest(a, _IS_ABOUT[row["edge"]], b, properties.get("audience"))

    def rename_agent(self, tx: WriteTx) -> None:
        """File the agent under its new id. A name that the host gave it stays."""
        if tx.rows("social/people/get", id=self._new):
            is_unnamed = people.get(tx, self._new).name == self._old
            people.declare(tx, self._new, self._new if is_unnamed else None, (), None)
