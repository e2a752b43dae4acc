"""Erases a person, in transactions of bounded size.

Every step can be repeated, and the person's node goes last. Until then the brain points at it, so
the next `tick`, or erasing them again, finishes an erasure that was interrupted.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

from graphbrain.audiences.audiences import Audience
from graphbrain.graph import search
from graphbrain.graph.raw import native
from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.graph.times import from_micros
from graphbrain.ingest import removal, signals, tombstones
from graphbrain.memory.traces import Traces
from graphbrain.runtime import Runtime
from graphbrain.social import people, relations, taglines, ties
from graphbrain.social.kinship import UNNAMED
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.inputs import MAX_ALIASES
from graphbrain.types.models import Erasure

_MEMORIES_AT_ONCE = 2_000
_EDGES_AT_ONCE = 10_000
_PAIRS_AT_ONCE = 10


@dataclass(frozen=True)
class _Subject:
    id: str
    ids: list[str]
    traces: Traces
    roles: int
    is_stand_in: bool


def erase(runtime: Runtime, person: str, all_agents: bool) -> Erasure:
    store, total = runtime.store, Counter[str]()
    agents = (
        store.read(lambda tx: tx.value("memory/erasure/agents")) if all_agents else [store.agent]
    )
    if person == store.agent:
        raise InvalidInputError(f"{person!r} is this brain's agent, which cannot erase itself")
    brains = [replace(runtime, store=replace(store, agent=a)) for a in sorted({*agents} - {person})]
    called = [
        b.store.read(lambda tx: tx.value("memory/erasure/spellings", id=person)) for b in brains
    ]
    if names := sorted({name for spellings in called for name in spellings}):
        for brain in brains:  # all are marked first, since only some may know the names
            brain.write(partial(_mark, person, names))
    for brain in brains:
        total += _erase(brain, person)
    return Erasure(**total)


def _mark(person: str, names: list[str], tx: WriteTx) -> None:
    """Begin the erasure in one brain, and give it the names that the tenant's other brains know.

    A brain that never had this person gets a stand-in node, so that it can search for the names.
    """
    known = tx.value("memory/erasure/spellings", id=person)
    people.create(tx, [person])
    room = MAX_ALIASES - len(people.get(tx, person).aliases)
    if more := [name for name in names if name not in known][:room]:
        people.declare(tx, person, None, tuple(more), None)
    tx.rows("memory/erasure/begin", id=person, stand_in=not known)


def resume(runtime: Runtime) -> None:
    for person in runtime.store.read(lambda tx: tx.value("memory/erasure/unfinished")):
        _erase(runtime, person)


def _erase(runtime: Runtime, person: str) -> Counter[str]:
    done = Counter[str]()
    # This repeats only if they were mentioned meanwhile, or another worker is erasing them too.
    while subject := runtime.write(partial(_begin, runtime, person)):
        done["roles"], after = max(done["roles"], subject.roles), ""
        while True:
            deleted, after = runtime.write(partial(_sweep, subject, after))
            done["messages"] += deleted
            if not after:
                break
        done["brains"] = int(not subject.is_stand_in or done["messages"] > 0)
        while runtime.write(partial(_unlink, subject)):
            pass
        _recount(runtime)
        done += runtime.write(partial(_finish, subject))
    return done


def _begin(runtime: Runtime, person: str, tx: WriteTx) -> _Subject | None:
    row = native(tx.row("memory/erasure/begin", id=person, stand_in=False))
    if row is None:
        return None
    until = max(filter(None, (runtime.time(), row["newest"])))
    tombstones.create(tx, [*map(tombstones.of_person, row["ids"])], until)
    return _Subject(
        row["id"], row["ids"], Traces(row["names"], row["others"]), row["roles"], row["stand_in"]
    )


def _theirs_alone(tx: Tx, subject: _Subject) -> Row:
    return tx.row("memory/erasure/theirs_alone", id=subject.id) or {"rooms": [], "audiences": []}


def _sweep(subject: _Subject, after: str, tx: WriteTx) -> tuple[int, str]:
    """Go through one page of memories. Returns how many went, and the last id, if there was one."""
    alone = _theirs_alone(tx, subject)
    page = tx.value(
        "memory/erasure/page",
        id=subject.id,
        stand_in=subject.is_stand_in,
        after=after,
        count=_MEMORIES_AT_ONCE,
        **alone,
    )
    ids, marks = [], []
    for id, text, at, verdict, namesakes in page:
        if verdict or subject.traces.are_in(text, namesakes):
            ids.append(id)
            if verdict != "own":  # the person's tombstone covers those
                marks.append(tombstones.of_words(from_micros(at), text))
    if ids:
        loose = removal.delete(tx, ids)
        tombstones.create(tx, ids + marks)
        tx.rows(
            "memory/erasure/recount_later", pairs=[p for p in loose.pairs if subject.id not in p]
        )
        tx.rows("social/people/forget_unused", ids=[p for p in loose.people if p != subject.id])
    return len(ids), page[-1][0] if page else ""


def _unlink(subject: _Subject, tx: WriteTx) -> int:
    return int(tx.value("memory/erasure/unlink", id=subject.id, count=_EDGES_AT_ONCE))


def _recount(runtime: Runtime) -> None:
    def step(tx: WriteTx) -> bool:
        pairs = tx.value("memory/erasure/stale", count=_PAIRS_AT_ONCE)
        ties.rebuild(tx, pairs)
        tx.rows("social/people/forget_unused", ids=[person for pair in pairs for person in pair])
        return bool(pairs)

    while runtime.write(step):
        pass


def _mentions(fields: list[object], subject: _Subject) -> bool:
    """Whether a node's text fields name the person. A field may also be a list, null or a flag."""
    parts = (part for field in fields for part in (field if isinstance(field, list) else [field]))
    return subject.traces.are_in(". ".join(part for part in parts if isinstance(part, str)))


def _finish(subject: _Subject, tx: WriteTx) -> Counter[str]:
    alone = _theirs_alone(tx, subject)
    if (tx.row("memory/erasure/remains", id=subject.id, **alone) or {"remains": True})["remains"]:
        return Counter()
    taglines.withdraw(tx, renamed=[subject.id])
    found = tx.value("memory/erasure/signals", id=subject.id, audiences=alone["audiences"])
    signals.withdraw(
        tx, [id for id, fields in found if fields is None or _mentions(fields, subject)]
    )
    tx.rows("memory/erasure/unnamed", id=subject.id, prefix=UNNAMED)
    gone = tx.value("memory/erasure/delete_statements", id=subject.id, audiences=alone["audiences"])
    prose = [
        (label, id)
        for label, id, fields, audience in tx.value("memory/erasure/prose")
        if audience in alone["audiences"] or _mentions(fields, subject)
    ]
    gone_too = tx.value(
        "ingest/claims/withdraw", ids=[id for label, id in prose if label == "Claim"]
    )
    tx.rows("memory/erasure/delete_prose", ids=[id for label, id in prose if label != "Claim"])
    signals.recount(tx, [id for label, id in prose if label == "Profile"])
    tx.rows("memory/erasure/delete_rooms", **alone)

    seats = {id: people.new_seat() for id in subject.ids}
    listed = tx.value("memory/erasure/seat", id=subject.id, seats=seats)
    if renamed := {old: Audience.from_row(row).id for old, row in listed}:
        scopes = {id: search.scope(tx, id) for id in renamed.values()}
        tx.rows("memory/erasure/rename_audiences", ids=renamed, scopes=scopes)
        ties.rebuild(tx, tx.value("memory/erasure/stale", count=2**31))
    neighbours = tx.value("memory/erasure/delete_person", id=subject.id)
    relations.tidy(tx, gone + gone_too)
    tx.rows("social/people/forget_unused", ids=neighbours)
    return Counter(rooms=len(alone["rooms"]))
