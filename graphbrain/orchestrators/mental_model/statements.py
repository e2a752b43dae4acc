"""Reads the visible statements back, by topic, and who heard each."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any, NamedTuple

from graphbrain.graph.store import Later, Row, Tx
from graphbrain.graph.times import from_micros, with_offset
from graphbrain.social.facts.signal import Basis, plain
from graphbrain.types.findings import Kind


class Statement(NamedTuple):
    id: str
    at: datetime
    due: datetime | None
    speaker: str | None
    about: str | None
    kind: Kind
    subject: str
    key: str
    value: str | bool
    basis: Basis
    confidence: float
    quote: str | None
    heard_in: str
    message: tuple[str, str] | None
    """The room and id of the one that it was read from."""

    @property
    def topic(self) -> tuple[str, ...]:
        return (
            self.kind,
            self.about or "",
            "" if self.about else plain(self.subject),
            plain(self.key),
        )

    @property
    def meaning(self) -> str | bool:
        return self.value if isinstance(self.value, bool) else plain(self.value)

    @property
    def is_event(self) -> bool:
        return self.speaker is None and self.basis != "relayed"

    @property
    def spreads(self) -> bool:
        """Whether those who hear it may come to believe it."""
        return self.kind == "belief" and (self.speaker is None or self.basis in ("fact", "news"))


class Statements(NamedTuple):
    topics: list[list[Statement]]
    """Each in the order of time."""
    names: dict[str, str]


def load(
    tx: Tx, audiences: list[str], *, count: int, since: datetime | None, held_by: str | None = None
) -> Later[Statements]:
    """The `count` freshest of these audiences' statements and of those that somebody holds."""
    return tx.later(
        "orchestrators/minds/statements",
        audiences=audiences,
        count=count,
        since=since,
        holder=held_by,
    ).then(_by_topic)


def _by_topic(rows: list[list[Any]]) -> Statements:
    found, names = [], dict[str, str]()
    for id, at, due, offset, holder, about, kind, subject, *rest, message in rows:
        names |= dict(filter(None, (holder, about)))
        about, subject = (None, subject) if subject else about or holder
        if due is not None:
            due = with_offset(from_micros(due), offset)
        speaker, message = holder and holder[0], message and tuple(message)
        found.append(
            Statement._make(
                (id, from_micros(at), due, speaker, about, kind, subject, *rest, message)
            )
        )
    topics: dict[tuple[str, ...], list[Statement]] = defaultdict(list)
    for statement in _with_fit_quotes(found):
        topics[statement.topic].append(statement)
        if (change := _as_change_of_plan(statement)) and change.topic in topics:
            topics[change.topic].append(change._replace(subject=topics[change.topic][0].subject))
    return Statements(list(topics.values()), names)


def _with_fit_quotes(statements: list[Statement]) -> Iterator[Statement]:
    """A belief's quote does not stand for it if it says two things, or names a day: those age."""
    uses = Counter((s.message, s.quote) for s in statements)
    for s in statements:
        is_unfit = (
            s.kind == "belief" and s.message and (uses[s.message, s.quote] > 1 or s.key == "day")
        )
        yield s._replace(quote=None) if is_unfit else s


def _as_change_of_plan(said: Statement) -> Statement | None:
    """Whoever says that "the interview" is off or has moved may mean their own plan for one."""
    if said.kind != "belief" or said.about or said.key not in ("cancelled", "day"):
        return None
    plan = said._replace(kind="intention", about=said.speaker, key=plain(said.subject))
    if said.key == "cancelled":
        return plan._replace(value=not said.value)
    with suppress(ValueError):
        due = datetime.combine(date.fromisoformat(str(said.value)), time(17), UTC)
        return plan._replace(value=True, due=due)
    return None


class Hearers(NamedTuple):
    by_statement: dict[str, set[str]]
    names: dict[str, str]


def hearers(
    tx: Tx, statements: Iterable[Statement], people: Collection[str], others: int = 0
) -> Later[Hearers]:
    """Who was there for each statement that spreads, by its id, and their names.

    It asks after `people`, and after up to `others` more of each statement's listeners.
    """

    def found(rows: list[Row]) -> Hearers:
        heard = {id: set(people) for row in rows for group, people in row["heard"] for id in group}
        return Hearers(heard, {id: name for row in rows for id, name in row["names"]})

    ids = [statement.id for statement in statements if statement.spreads]
    given = {"ids": ids, "people": sorted(people), "others": others}
    return tx.rarely("orchestrators/minds/hearers", ("heard", "names"), bool(ids), **given).then(
        found
    )
