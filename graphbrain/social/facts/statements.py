"""Reads visible beliefs, desires and intentions back, by matter, and who heard each."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any, NamedTuple

from graphbrain.endpoints.vectors import Vector
from graphbrain.graph import search
from graphbrain.graph.store import Later, Row, Tx
from graphbrain.graph.times import YEAR_ONE, from_micros, micros, with_offset
from graphbrain.social.facts.signal import Basis, plain
from graphbrain.types.config import Config
from graphbrain.types.findings import Kind, Lifetime, PromiseStatus
from graphbrain.types.minds import LONGEST_LIFE

_CANDIDATES = 40  # of each sort


class Statement(NamedTuple):
    """One `Belief`, `Desire` or `Intention` node."""

    id: str
    at: datetime
    """In the speaker's own offset."""
    due: datetime | None
    speaker: str | None
    about: str | None
    subject: str
    """The name of `about`, if it is about a person."""
    people: frozenset[str]
    """Everybody whom it concerns."""
    owed_to: str | None
    topics: tuple[str, ...]
    heard_in: str
    message: tuple[str, str] | None
    """The room and id of the message that it quotes."""
    context: tuple[tuple[str, str], ...]
    """Those of the further messages that an LLM drew on."""
    kind: Kind
    key: str
    value: str | bool
    basis: Basis
    confidence: float
    quote: str | None
    text: str | None
    terms: str | None
    by: str | None
    lasts: Lifetime | None
    constraint: bool | None
    status: PromiseStatus | None
    revises: str | None

    @property
    def matter(self) -> tuple[str, ...]:
        subject = "" if self.about else plain(self.subject)
        return self.kind, self.about or "", subject, plain(self.key)

    @property
    def meaning(self) -> str | bool:
        return self.value if isinstance(self.value, bool) else plain(self.value)

    @property
    def is_event(self) -> bool:
        return self.speaker is None and self.basis != "relayed"

    @property
    def is_standing(self) -> bool:
        """Whether time alone never ends it."""
        return self.lasts == "always" or self.status == "open"

    @property
    def spreads(self) -> bool:
        """Whether those who hear it may come to believe it."""
        return self.kind == "belief" and (self.speaker is None or self.basis in ("fact", "news"))

    def half_life(self, config: Config) -> float:
        """In seconds. What lasts for hours fades as an intention does."""
        return config._half_lives["intention" if self.lasts == "hours" else self.kind]

    def denies_other_than(self, earlier: "Statement") -> bool:
        """That it is not at four says nothing against its being at three."""
        new = self.meaning
        return isinstance(new, str) and new.startswith("not ") and new[4:] != earlier.meaning


class Statements(NamedTuple):
    matters: list[list[Statement]]
    """Each in the order of time."""
    names: dict[str, str]
    alike: Mapping[str, float] = {}
    """For the statements near in meaning to a text, how far each is above the mean."""


def load(
    tx: Tx, audiences: list[str], *, count: int, held_by: str | None = None
) -> Later[Statements]:
    """The `count` freshest and `count` standing statements, and those that somebody holds."""
    return tx.later(
        "social/facts/statements", audiences=audiences, count=count, holder=held_by
    ).then(_by_matter)


def candidates(
    tx: Tx,
    audiences: list[str],
    now: datetime,
    config: Config,
    *,
    terms: Sequence[str],
    people: Collection[str],
    promises: bool,
    vector: Vector | None = None,
) -> Later[Statements]:
    """The statements that might bear on a text, each with whatever has revised it since."""
    reach = int(LONGEST_LIFE * max(config._half_lives.values()) * 1e6)
    values, embedder = vector or (None, None)
    return tx.later(
        "social/facts/candidates",
        audiences=audiences,
        since=from_micros(max(micros(now) - reach, YEAR_ONE)),
        count=_CANDIDATES,
        people=sorted(people),
        promises=promises,
        searches=search.among(tx, audiences, terms),
        terms=list(terms),
        vector=values,
        embedder=embedder,
    ).then(lambda row: _by_matter(row["statements"])._replace(alike=dict(row["alike"])))


def one(row: list[Any]) -> tuple[Statement, dict[str, str]]:
    """A row of `fragments/fact_row.cypher`, and the names of its people."""
    found = _by_matter([row])
    return found.matters[0][0], found.names


def _by_matter(rows: list[list[Any]]) -> Statements:
    names: dict[str, str] = {}
    matters: dict[tuple[str, ...], list[Statement]] = defaultdict(list)
    for statement in _with_fit_quotes([_statement(row, names) for row in rows]):
        matters[statement.matter].append(statement)
        if (change := _as_change_of_plan(statement)) and (plans := matters.get(change.matter)):
            plans.append(change._replace(subject=plans[0].subject))
    return Statements(list(matters.values()), names)


def _statement(row: list[Any], names: dict[str, str]) -> Statement:
    """A row of `fragments/fact_row.cypher`. The names of its people are added to `names`."""
    id, at, due, due_offset, holders, links, evidence, heard_in, subject, topics, *rest = row
    names.update((person, name) for person, name, *_ in (*holders, *links))
    speaker = holders[0][0] if holders else None
    by_how = {how: person for person, _, how in links}
    about = None if subject else by_how.get(None, speaker)
    message, context, offset = None, [], due_offset or 0
    for room, message_id, its_audience, its_offset, is_context in evidence:
        if is_context:
            context.append((room, message_id))
        else:
            message, heard_in, offset = (room, message_id), its_audience, its_offset
    return Statement(
        id,
        with_offset(from_micros(at), offset),
        None if due is None else with_offset(from_micros(due), due_offset),
        speaker,
        about,
        subject or names[about or ""],
        frozenset(filter(None, (about, *(person for person, _, _ in links)))),
        by_how.get("owed"),
        tuple(topics or ()),
        heard_in,
        message,
        tuple(sorted(context)),
        *rest,
    )


def _with_fit_quotes(statements: list[Statement]) -> Iterator[Statement]:
    """A belief's quote does not stand for it if it says two things, or names a day: those age."""
    uses = Counter((s.message, s.quote) for s in statements)
    for s in statements:
        is_unfit = s.kind == "belief" and s.message and not s.is_standing
        is_unfit = is_unfit and (uses[s.message, s.quote] > 1 or s.key == "day")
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
    return tx.rarely("social/facts/hearers", ("heard", "names"), bool(ids), **given).then(found)
