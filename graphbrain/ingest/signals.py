"""The log of signals that the services fold, and the upkeep of what is cached from it.

A signal's id is its service, its time and its place in the order of the calls. So the index that
keeps ids unique also gives each service's signals in the order in which they are folded.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from graphbrain.graph import search
from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.graph.times import micros
from graphbrain.social import identity, people
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.ids import digest
from graphbrain.types.signal import Signal, Stored

MOST_PER_MAPPING = 900  # of an id's thousand numbers; the rest are for what an LLM reads
_BEFORE_1970 = 10**17  # microseconds, which reach back past the year 1
_HOLDS = {"belief": "BELIEVES", "desire": "DESIRES", "intention": "INTENDS"}


class Entry(NamedTuple):
    service: str
    stored: Stored
    at: datetime
    seq: int
    number: int = 0
    """Its place among the signals of one message."""
    audience: str | None = None
    evidence: str | None = None
    """The id of a `Memory` node."""

    @property
    def id(self) -> str:
        return f"{before(self.service, micros(self.at))}{self.seq:012d}{self.number:03d}"

    @property
    def people(self) -> set[str]:
        """Those whom it gets an edge to."""
        _, about, holder, profile_of, links = self.stored
        return {*filter(None, (about, holder, profile_of)), *(person for person, _ in links)}


def entry(signal: Signal, agent: str, at: datetime, seq: int, audience: str | None) -> Entry:
    stored = signal._stored(at)
    if agent in (stored.holder, stored.profile_of):
        raise InvalidInputError(
            f"A {type(signal).__name__} is about a person, and {agent!r} is the agent"
        )
    return Entry(signal._service, stored, at, seq, audience=audience)


def before(service: str, at: int) -> str:
    """What sorts after the ids of the signals before `at`, in microseconds, and before the rest."""
    return f"{service}:{max(at + _BEFORE_1970, 0):018d}:"


def time_of(id: str) -> int:
    return int(id.split(":")[1]) - _BEFORE_1970


def seq_of(id: str) -> int:
    return int(id.split(":")[2][:-3])


def append(tx: WriteTx, entry: Entry) -> None:
    """Store a signal that a host records. Its audience must exist."""
    people.create(tx, entry.people)
    queue(tx, [entry])
    identity.absorb(tx, entry.people)


def queue(tx: WriteTx, entries: Sequence[Entry]) -> None:
    """Their audiences and people must exist by the time that the queue reaches them."""
    rows = [row(tx, entry) for entry in entries]
    tx.queue("ingest/signals/append", signals=rows, first=_first([entry.id for entry in entries]))


def withdraw(tx: Tx, ids: Sequence[str]) -> int:
    """Delete signals with all that was made from them. Returns how many there were."""
    if not ids:
        return 0
    (gone,) = tx.rows("ingest/signals/withdraw", ids=ids, first=_first(ids))
    recount(tx, gone["profiles"])
    return int(gone["signals"])


def retract(tx: Tx, id: str) -> bool:
    """Delete a signal for good. Returns whether there was one."""
    return bool(withdraw(tx, tx.value("ingest/signals/disown", id=id)))


def recount(tx: Tx, profiles: list[str]) -> None:
    if profiles:
        tx.rows("orchestrators/profiles/recount", ids=profiles)


def _first(ids: Sequence[str]) -> dict[str, str]:
    """The earliest of `ids` for each service. Checkpoints from there on no longer hold."""
    return {id.partition(":")[0]: id for id in sorted(ids, reverse=True)}


def row(tx: Tx, entry: Entry) -> Row:
    """An entry as `ingest/signals/append` takes it."""
    given, about, holder, profile_of, links = entry.stored
    given = given | {"service": entry.service, "audience": entry.audience, "at": entry.at}
    made: Row = {
        "id": entry.id,
        "properties": {k: v for k, v in given.items() if not isinstance(v, datetime | None)},
        "times": {k: v for k, v in given.items() if isinstance(v, datetime)},
        "evidence": entry.evidence,
    }
    if "slot" in given and entry.audience:
        made["properties"]["scope"] = search.scope(tx, entry.audience)
        made["people"] = links
        made["topics"] = [(digest("topic", name), name) for name in given["topics"] or ()]
    if about:
        made["about"] = about
    if holder:
        made["holder"] = holder, _HOLDS[given["kind"]]
    if profile_of:
        made["profile"] = f"{digest(profile_of)}:{entry.audience}", profile_of
    return made
