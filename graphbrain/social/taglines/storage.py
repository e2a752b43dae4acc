"""The quick recognition of a person, kept per audience. `upkeep` writes the words."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from graphbrain.audiences import audiences
from graphbrain.audiences.audiences import Audience
from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.social import identity
from graphbrain.types.config import Config
from graphbrain.types.ids import digest


class Tagline(NamedTuple):
    stable: str | None = None
    status: str | None = None


class Mark(NamedTuple):
    """Something new about a person, that an audience has heard."""

    person: str
    audience: Audience
    seq: int
    messages: int = 0
    urgent: bool = False

    @property
    def id(self) -> str:
        return digest("tagline", self.person, self.audience.sealed().id)

    def row(self) -> Row:
        return self._asdict() | {"id": self.id, "audience": self.audience.id}


def mark(tx: WriteTx, marks: Iterable[Mark]) -> None:
    """A tagline draws on all that its listeners know, so no later member is added to them."""
    marks = [m._replace(audience=m.audience.sealed()) for m in marks if m.person != tx.agent]
    if marks:
        audiences.create(tx, (m.audience for m in marks))
        tx.rows("social/taglines/mark", marks=[m.row() for m in marks])
        identity.absorb(tx, (m.person for m in marks))


def withdraw(
    tx: Tx,
    people: Collection[str] = (),
    roles: Collection[str] | None = None,
    *,
    renamed: Collection[str] = (),
    evidence: Collection[str] = (),
    made_for: Collection[str] = (),
) -> None:
    tx.rows(
        "social/taglines/withdraw",
        people=people,
        roles=roles,
        renamed=renamed,
        evidence=evidence,
        audiences=made_for,
    )


def visible(
    tx: Tx, people: Collection[str], visible: list[str], now: datetime, config: Config
) -> dict[str, Tagline]:
    """Any read that is waiting is sent along."""
    if not people:
        return {}
    age = config.status_age.total_seconds()
    rows = tx.later(
        "social/taglines/visible", people=list(people), audiences=visible, now=now, age=age
    )
    return {person: Tagline(*parts) for person, *parts in rows.get()}
