"""Erases a person, in transactions of bounded size.

Every step can be repeated, and the person's node goes last. Until then the brain points at it, so
the next `tick`, or erasing them again, finishes an erasure that was interrupted.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from graphbrain.graph import schema
from graphbrain.graph.store import Tx, WriteTx
from graphbrain.ingest import signals, tombstones
from graphbrain.memory import deletion, seats
from graphbrain.memory.erasure_survey import Subject, Verdict
from graphbrain.memory.traces import Finding
from graphbrain.runtime import Runtime
from graphbrain.social import people, taglines
from graphbrain.social.kinship import UNNAMED
from graphbrain.types.erasure import ErasedMessage, Erasure
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.inputs import MAX_ALIASES

_EDGES_AT_ONCE = 10_000
_WITH_PROSE = ("Signal", "Claim", "Profile", *schema.GROUPS["erased_by_text"])


@dataclass
class _Report:
    counts: Counter[str] = field(default_factory=Counter)
    would_delete: set[ErasedMessage] = field(default_factory=set)
    doubtful: set[ErasedMessage] = field(default_factory=set)

    def result(self) -> Erasure:
        def ordered(messages: set[ErasedMessage]) -> list[ErasedMessage]:
            return sorted(messages, key=lambda m: (m.agent, m.at, m.room or "", m.id))

        lists = {"would_delete": ordered(self.would_delete), "doubtful": ordered(self.doubtful)}
        return Erasure.model_validate({**self.counts, **lists})


def erase(runtime: Runtime, person: str, all_agents: bool, dry_run: bool) -> Erasure:
    store, report = runtime.store, _Report()
    agents = (
        store.read(lambda tx: tx.value("memory/erasure/agents")) if all_agents else [store.agent]
    )
    if person == store.agent:
        raise InvalidInputError(f"{person!r} is this brain's agent, which cannot erase itself")
    brains = [replace(runtime, store=replace(store, agent=a)) for a in sorted({*agents} - {person})]
    called = [
        b.store.read(lambda tx: tx.value("memory/erasure/spellings", id=person)) for b in brains
    ]
    names = sorted({name for spellings in called for name in spellings})
    if names and dry_run:
        for brain, known in zip(brains, called, strict=True):
            _preview(brain, person, [name for name in names if name not in known], report)
    elif names:
        for brain in brains:  # all are marked first, since only some may know the names
            brain.write(partial(_mark, person, names))
        for brain in brains:
            _erase(brain, person, report)
    return report.result()


def resume(runtime: Runtime) -> None:
    """Finish the erasures, and the deletions of rooms, that were interrupted."""
    if begun := runtime.store.read(lambda tx: tx.later("memory/erasure/unfinished").get()):
        for room in begun["rooms"]:
            deletion.finish(runtime, room)
        for person in begun["people"]:
            _erase(runtime, person, _Report())


def _preview(runtime: Runtime, person: str, called: list[str], report: _Report) -> None:
    subject = runtime.store.read(lambda tx: Subject(tx, person, called, runtime.time()))
    verdicts = list(subject.memories(runtime.store))
    going = [v.message for v in verdicts if v.finding == Finding.CERTAIN]
    report.would_delete.update(going)
    report.doubtful.update(v.message for v in verdicts if v.finding == Finding.DOUBTFUL)
    report.counts += Counter(
        brains=int(not subject.is_stand_in or bool(going)),
        messages=len(going),
        rooms=len(runtime.store.read(subject.theirs_alone)["rooms"]),
        roles=subject.roles,
    )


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


def _erase(runtime: Runtime, person: str, report: _Report) -> None:
    def repeat(step: Callable[[Subject, WriteTx], object], subject: Subject) -> None:
        while runtime.write(lambda tx: _is_under_way(subject.id, tx) and step(subject, tx)):
            pass

    done = Counter[str]()
    # This repeats only if they were mentioned meanwhile, or another worker is erasing them too.
    while subject := runtime.write(partial(_begin, runtime, person)):
        # All is judged before anything goes, since the judging needs the person's roles. For the
        # sake of a resumed erasure, so does the order: what tells who knew them goes last.
        verdicts = sorted(subject.memories(runtime.store), key=lambda v: (v.is_evidence, v.is_own))
        report.doubtful.update(v.message for v in verdicts if v.finding == Finding.DOUBTFUL)
        for first in range(0, len(verdicts), deletion.AT_ONCE):
            some = verdicts[first : first + deletion.AT_ONCE]
            done["messages"] += runtime.write(partial(_sweep, subject, some))
        done["roles"] = max(done["roles"], subject.roles)
        done["brains"] = int(not subject.is_stand_in or done["messages"] > 0)
        for label in _WITH_PROSE:
            after: str | None = ""
            while after is not None:
                after = runtime.write(partial(_sweep_prose, subject, label, after))
        repeat(_unlink, subject)
        deletion.recount(runtime)
        while (rooms := runtime.write(partial(_finish, subject))) is not None:
            done["rooms"] += rooms
            deletion.recount(runtime)
    report.counts += done


def _is_under_way(person: str, tx: Tx) -> bool:
    """Another worker may have finished, and the person may have come back since."""
    return person in tx.later("memory/erasure/unfinished").get()["people"]


def _begin(runtime: Runtime, person: str, tx: WriteTx) -> Subject | None:
    if not tx.rows("memory/erasure/begin", id=person, stand_in=False):
        return None
    now = runtime.time()
    subject = Subject(tx, person, [], now)
    until = max(now, subject.newest or now)
    tombstones.create(tx, [*map(tombstones.of_person, subject.ids)], until)
    return subject


def _sweep(subject: Subject, verdicts: Sequence[Verdict], tx: WriteTx) -> int:
    """Delete the memories that are about them, and unlink the rest. Returns how many went."""
    going = [v for v in verdicts if v.finding == Finding.CERTAIN]
    if kept := [v.node for v in verdicts if v.finding != Finding.CERTAIN]:
        tx.rows("memory/erasure/unmention", id=subject.id, memories=kept)
    if ids := [v.node for v in going]:
        deletion.delete_memories(tx, ids, subject.id)
        others = (v.message for v in going if not v.is_own)  # the person's tombstone covers theirs
        tombstones.create(tx, ids + [tombstones.of_words(m.at, m.text) for m in others])
    return len(ids)


def _sweep_prose(subject: Subject, label: str, after: str, tx: WriteTx) -> str | None:
    """Go through one page of a label's nodes. Returns the last id, if there may be more."""
    page = tx.value("memory/erasure/prose", label=label, after=after, count=deletion.AT_ONCE)
    naming: Iterable[tuple[str, str]] = (
        (id, element)
        for id, element, fields, audience, is_derived in page
        if subject.is_named_in(tx, fields, audience, is_derived=is_derived)
    )
    if label == "Profile":
        signals.recount(tx, [id for id, _ in naming])
    else:
        deletion.delete_nodes(tx, [(label, *node) for node in naming])
    return page[-1][0] if len(page) == deletion.AT_ONCE else None


def _unlink(subject: Subject, tx: WriteTx) -> bool:
    """Delete some of what is attached to the person. Returns whether there was anything."""
    if tx.value("memory/erasure/unlink", id=subject.id, count=_EDGES_AT_ONCE):
        return True
    if theirs := tx.value("memory/erasure/signals", id=subject.id, count=deletion.AT_ONCE):
        return bool(signals.withdraw(tx, theirs))
    tx.rows("memory/erasure/unnamed", id=subject.id, prefix=UNNAMED)
    heard_alone = subject.theirs_alone(tx)["audiences"]
    if deletion.delete_statements(tx, subject.id, heard_alone):
        return True
    (parts,) = tx.rows("memory/erasure/delete_parts", id=subject.id, count=deletion.AT_ONCE)
    tx.rows("social/people/forget_unused", ids=parts["neighbours"])
    return bool(parts["deleted"]) or deletion.delete_heard(tx, heard_alone)


def _finish(subject: Subject, tx: WriteTx) -> int | None:
    """Take the next step towards deleting the person's node, and return how many rooms went.

    Returns `None` once the node is gone, or if there are new messages to judge first.
    """
    alone = subject.theirs_alone(tx)
    if not _is_under_way(subject.id, tx) or tx.value(
        "memory/erasure/remains", id=subject.id, **alone
    ):
        return None
    if _unlink(subject, tx):
        return 0
    if alone["rooms"] or alone["audiences"]:
        return len(alone["rooms"]) if deletion.delete_rooms(tx, **alone) else 0
    if seats.move_audiences(tx, subject.id, subject.ids):
        return 0
    taglines.withdraw(tx, renamed=[subject.id])
    seats.take_over_rooms(tx, subject.id, subject.ids)
    tx.rows("memory/erasure/delete_person", id=subject.id)
    return None
