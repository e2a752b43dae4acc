"""The cards that say why the brain holds something. Each has messages, in the talk around them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from graphbrain import Brain, MemoryRef, PromptLine
from graphbrain.viewer import panels
from graphbrain.viewer.visibility import Json, Sight, query

_AROUND = 2  # lines on either side
_MOST_NAMED = 12  # of those who may hear something
_TELLING = 3  # messages shown for a tie or a mood
_OF_THE_TALK = ("situation", "your_role", "guidance")


def of_ids(brain: Brain, ids: Iterable[str]) -> Iterator[Json]:
    """A card for each id, followed by those of the roles, notes and requests that it rests on."""
    waiting = list(dict.fromkeys(ids))
    for id in waiting:
        found = brain.evidence(id)
        roomless = (message.id for message in found.messages if message.room is None)
        waiting += (other for other in (*found.rests_on, *roomless) if other not in waiting)
        refs = [MemoryRef(room=message.room, id=message.id) for message in found.messages]
        yield found.model_dump(exclude={"messages", "rests_on"}) | {
            "known_to": _some(found.known_to),
            "talks": _talks(brain, refs),
        }


def of_messages(brain: Brain, refs: Sequence[MemoryRef], kind: str = "message") -> Iterator[Json]:
    yield from of_ids(brain, (ref.id for ref in refs if ref.room is None))
    if said := [ref for ref in refs if ref.room is not None]:
        yield {"kind": kind, "talks": _talks(brain, said)}


def of_line(sight: Sight, line: PromptLine) -> Iterator[Json]:
    brain = sight.brain
    pairs = [(a, b) for a, b in pairwise(line.people) if a != b]
    yield from of_ids(brain, [*line.ids, *_roles(sight, pairs), *_further_ids(sight, line)])
    yield from of_messages(brain, line.messages)
    for a, b in pairs:
        rows = sight.query("viewer/between", a=a, b=b, count=_TELLING)
        for card in of_messages(brain, [MemoryRef(**row) for row in rows], "tie"):
            yield card | {"people": (a, b)}
    if line.tag in ("person", "guideline") and line.people:
        rows = sight.query("viewer/between", a=line.people[0], b=None, count=_TELLING)
        yield from of_messages(brain, [MemoryRef(**row) for row in rows], "manner")
    if line.tag in _OF_THE_TALK and sight.room:
        rows = sight.query("viewer/latest", room=sight.room)
        yield from of_messages(brain, [MemoryRef(**row) for row in rows], "talk")


def _roles(sight: Sight, pairs: Sequence[tuple[str, str]]) -> Iterator[str]:
    for a, b in pairs:
        for kin in sight.brain.kinship(b, to=a, present=sight.present):
            yield from (step.id for step in kin.steps if not kin.inferred)


def _further_ids(sight: Sight, line: PromptLine) -> list[str]:
    """What a line rests on, of the kinds whose ids the explanation does not carry."""
    brain = sight.brain
    if line.tag == "entity" and line.people and not line.text.endswith("/>"):
        hub = brain.about(line.people[-1], present=sight.present)
        return [tagline["id"] for tagline in panels.taglines(sight, hub)]
    if line.tag == "mood":
        return [row["id"] for row in query(brain, "viewer/last_feeling", count=_TELLING)]
    if line.tag == "request" and sight.room:
        own = [r for r in brain.room(sight.room).requests() if r.speaker in line.people]
        return [request.id for request in own if request.message == own[-1].message]
    return []


def _talks(brain: Brain, refs: Sequence[MemoryRef]) -> list[Json]:
    """Each message of a room among its neighbours, with who may hear it."""
    by_room = defaultdict[str, list[str]](list)
    for ref in refs:
        if ref.room is not None:
            by_room[ref.room].append(ref.id)
    talks: dict[tuple[str | None, str], Json] = {}
    for name, ids in by_room.items():
        room = brain.room(name)
        for row in query(brain, "viewer/talk", room=name, ids=ids, count=_AROUND):
            hearers = None if row["is_public"] else sorted(room.who_knows(row["id"]))
            talks[name, row["id"]] = {"lines": row["lines"], "heard_by": _some(hearers)}
    return [talks[key] | ref.model_dump() for ref in refs if (key := (ref.room, ref.id)) in talks]


def _some(people: Collection[str] | None) -> Json | None:
    """`None` stands for everybody."""
    return None if people is None else {"some": [*people][:_MOST_NAMED], "total": len(people)}
