"""Who may hear something, and what may be said in front of whom."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from graphbrain.graph.store import Row, Tx
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.ids import digest


@dataclass(frozen=True)
class Audience:
    """The members of `room` during `epoch`, if given, and `people`. Always also the agent."""

    kind: Literal["epoch", "list", "everyone"]
    room: str | None = None
    epoch: int | None = None
    history: Literal["closed", "open", "sealed"] | None = None
    """Which later members it takes in: those granted history, those not denied it, or none."""
    people: frozenset[str] = frozenset()

    @classmethod
    def of(cls, people: Iterable[str], agent: str) -> "Audience":
        return cls("list", people=frozenset(people) - {agent})

    @classmethod
    def from_row(cls, row: Row) -> "Audience":
        return cls(row["kind"], row["room"], row["epoch"], row["history"], frozenset(row["people"]))

    @cached_property
    def id(self) -> str:
        if self.kind == "everyone":
            return "everyone"
        return digest(self.room, self.epoch, self.history, *sorted(self.people))

    def row(self) -> Row:
        """As the queries take it."""
        place = {"room": self.room, "epoch": self.epoch, "history": self.history}
        return {"id": self.id, "kind": self.kind, "people": sorted(self.people)} | place

    def plus(self, people: Iterable[str]) -> "Audience":
        if self.kind == "everyone":
            return self
        return replace(self, people=self.people.union(people))

    def sealed(self) -> "Audience":
        """Those who were really there, to whom no later member is added."""
        return replace(self, history="sealed") if self.kind == "epoch" else self


PUBLIC = Audience("everyone")
ALL = ["*"]
"""The operator's view. Given in place of a list of audience ids, it makes everything visible."""


def create(tx: Tx, audiences: Iterable[Audience]) -> None:
    """Make sure that these audiences exist. Their people and rooms must."""
    if rows := [audience.row() for audience in set(audiences)]:
        tx.rows("audiences/create", audiences=rows)


def load(tx: Tx, ids: Iterable[str]) -> dict[str, Audience]:
    found = map(Audience.from_row, tx.value("audiences/get", ids=list(set(ids))))
    return {audience.id: audience for audience in found}


def listeners(tx: Tx, audience: Audience, limit: int = 2**31) -> set[str]:
    """The people in an audience that is not public, less the agent; up to `limit` members."""
    if audience.kind != "epoch":
        return set(audience.people)
    members = tx.value(
        "audiences/members_during",
        room=audience.room,
        epoch=audience.epoch,
        history=audience.history,
        limit=limit,
    )
    return set(members) | audience.people


def visible(tx: Tx, present: Collection[str] | None) -> list[str]:
    """The ids of the audiences that take in everybody present. With `None`, only the public one."""
    if present is None:
        return [PUBLIC.id]
    require_somebody(present, tx.agent)
    people = sorted(set(present) - {tx.agent})
    no_room: Row = {
        "room": None,
        "count": 0,
        "window": 0,
        "reach": 0,
        "keys": [],
        "roles_at": None,
        "nicknames": None,
    }
    scene = tx.later("audiences/scene", people=people, members=False, **no_room).get()
    return list(scene["audiences"])


def require_somebody(present: Collection[str], agent: str) -> None:
    if not set(present) - {agent}:
        raise InvalidInputError(
            "present is empty, the agent aside, so there is nobody to keep secrets from: "
            "name at least one person"
        )
