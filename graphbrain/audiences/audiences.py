"""Who may hear something, and what may be said in front of whom."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Literal

from graphbrain.graph.store import Row, Tx
from graphbrain.graph.times import from_micros, micros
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
    opens_at: datetime | None = None
    """Before this time, nobody may hear it."""

    @classmethod
    def of(cls, people: Iterable[str], agent: str) -> "Audience":
        return cls("list", people=frozenset(people) - {agent})

    @classmethod
    def from_row(cls, row: Row) -> "Audience":
        place = row["kind"], row["room"], row["epoch"], row["history"]
        opens_at = None if row["opens_at"] is None else from_micros(row["opens_at"])
        return cls(*place, frozenset(row["people"]), opens_at)

    @cached_property
    def id(self) -> str:
        if self.opens_at:
            return digest(replace(self, opens_at=None).id, micros(self.opens_at))
        if self.kind == "everyone":
            return "everyone"
        return digest(self.room, self.epoch, self.history, *sorted(self.people))

    def row(self) -> Row:
        """As the queries take it."""
        place = {"room": self.room, "epoch": self.epoch, "history": self.history}
        who = {"id": self.id, "kind": self.kind, "people": sorted(self.people)}
        return who | place | {"opens_at": self.opens_at}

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
        id=audience.id,
        room=audience.room,
        epoch=audience.epoch,
        history=audience.history,
        limit=limit,
    )
    return set(members) | audience.people


def visible(tx: Tx, present: Collection[str] | None, now: datetime | None = None) -> list[str]:
    """The ids of the audiences that take in everybody present. With `None`, only the public one.

    Without `now`, it leaves out those that open at a time.
    """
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
        "alone": False,
    }
    scene = tx.later("audiences/scene", people=people, members=False, now=now, **no_room).get()
    return list(scene["audiences"])


def spelled_out(tx: Tx, ids: list[str]) -> list[str]:
    """For a query that seeks by audience, which `ALL` cannot stand in for."""
    return list(tx.value("audiences/all")) if ids == ALL else ids


def require_somebody(present: Collection[str], agent: str) -> None:
    if not set(present) - {agent}:
        raise InvalidInputError(
            "present is empty, the agent aside, so there is nobody to keep secrets from: "
            "name at least one person"
        )
