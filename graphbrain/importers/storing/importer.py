"""One import: what it would store, and the storing of it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from graphbrain.brain import Brain
from graphbrain.importers.events import Presence
from graphbrain.importers.export import Export
from graphbrain.importers.storing import chunks, people, placing, stored
from graphbrain.importers.storing.renumbering import Renumbering
from graphbrain.importers.storing.roster import Roster
from graphbrain.importers.summary import RoomSummary, Summary, summarise
from graphbrain.room import Room
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.models import Message

Origin = Literal["stored", "given", "export", "assumed"]
Given = dict[str | None, list[str]]
"""The lists of `--members` by room. A list that names no room is under `None`."""
Advance = Callable[[int], None]


@dataclass
class RoomOutcome:
    id: str
    summary: RoomSummary
    members: tuple[str, ...]
    members_from: Origin
    founders: list[str]


@dataclass
class Outcome:
    rooms: list[RoomOutcome] = field(default_factory=list)
    people: set[str] = field(default_factory=set)
    related: list[str] = field(default_factory=list)
    """For each relation, the person whose card states it."""
    new: int | None = None
    refused: int | None = None
    erased: int = 0
    namesakes: int = 0
    """Cards that name more than one id."""
    disagreeing: list[str] = field(default_factory=list)
    """Rooms whose stored past lacks a join or leave of the file."""


def preview(summary: Summary, given: Given) -> Outcome:
    """The outcome in an empty brain, where nothing is stored."""
    _require_a_list_each(list(summary.rooms), given)
    outcome = Outcome(people=summary.people | {contact.id for contact in summary.contacts})
    outcome.people.update(relation.person for relation in summary.relations)
    outcome.related = [relation.of for relation in summary.relations]
    for id, room in summary.rooms.items():
        listed = given.get(id) or given.get(None)
        founders = room.founders(listed)
        ever = tuple(sorted({*founders, *room.appearances}))
        outcome.rooms.append(RoomOutcome(id, room, ever, _origin(room, listed), founders))
    return outcome


def store(
    brain: Brain, export: Export, summary: Summary, given: Given, advance: Advance
) -> Outcome:
    if not summary.rooms:
        return _store_cards(brain, summary, given.get(None, []), advance)
    known = brain.people() if summary.contacts else []
    export.known_as = people.known_as(summary.contacts, known)
    if export.known_as:
        summary = summarise(islice(export.events(), summary.events))
    erased = stored.erased(brain, summary.people.union(*given.values()))
    run = _Run(brain, summary, given, erased, export.file_room)
    people.introduce(brain, (c for c in summary.contacts if c.id not in erased), known)
    return run.store(export, advance)


class _Run:
    def __init__(
        self, brain: Brain, summary: Summary, given: Given, erased: set[str], file_room: str | None
    ) -> None:
        """Settles where everything goes, and raises before anything is written."""
        self._brain, self._summary, self._given, self._erased = brain, summary, given, erased
        self._existing = {room.id: room for room in brain.rooms()}
        self._ids = {
            id: placing.place_file(brain, room, self._existing, given.get(id) or given.get(None))
            if id == file_room and room.chat.kind != "unidentified"
            else placing.place(brain, room, self._existing)
            for id, room in summary.rooms.items()
        }
        self._before = stored.rooms(brain, self._ids.values())
        _require_a_list_each([id for id, to in self._ids.items() if to not in self._before], given)
        self._rooms: dict[str, Room] = {}
        self._rosters: dict[str, Roster] = {}

    def store(self, export: Export, advance: Advance) -> Outcome:
        opened = {id: self._open(id, export.is_from_app) for id in self._summary.rooms}
        refused: Counter[str] = Counter()
        earlier = self._before if export.format == "Telegram" else ()
        numbers = {room: Renumbering(self._brain, room) for room in earlier}
        for id, piece in chunks.by_room(self._steps(export)):
            if isinstance(piece, Presence):
                change = self._rooms[id].join if piece.how == "joins" else self._rooms[id].leave
                if piece.person not in self._erased:
                    change(piece.person, at=piece.at)
            else:
                if renumbering := numbers.get(self._ids[id]):
                    piece = renumbering.as_stored(piece)
                refused[id] += self._observe(self._rooms[id], piece)
                advance(len(piece))
        outcome = Outcome(people=self._summary.people - self._erased, erased=len(self._erased))
        for id, room in self._rooms.items():
            origin, founders = opened[id]
            summary = self._summary.rooms[id]
            outcome.rooms.append(RoomOutcome(room.id, summary, room.members, origin, founders))
        after = stored.rooms(self._brain, self._ids.values())
        outcome.new = sum(room.messages for room in after.values())
        outcome.new -= sum(room.messages for room in self._before.values())
        outcome.refused = refused.total()
        outcome.disagreeing = [self._ids[id] for id, r in self._rosters.items() if r.disagrees]
        return outcome

    def _open(self, id: str, is_from_app: bool) -> tuple[Origin, list[str]]:
        summary, target = self._summary.rooms[id], self._ids[id]
        listed = self._given.get(id) or self._given.get(None)
        founders = [person for person in summary.founders(listed) if person not in self._erased]
        involved = {*summary.founders(listed), *summary.speakers} - {self._brain.agent}
        if before := self._before.get(target):
            self._rooms[id] = self._existing[target]
        elif not involved or involved - self._erased:
            self._rooms[id] = self._brain.room(target, founders)
        if is_from_app and summary.chat.kind != "mail":
            stays = stored.stays(self._brain, target) if before else []
            self._rosters[id] = Roster(summary, listed, before, stays)
        return "stored" if before else _origin(summary, listed), founders

    def _steps(self, export: Export) -> Iterator[Message | Presence]:
        for event in islice(export.events(), self._summary.events):  # a live log may have grown
            if isinstance(event, Message | Presence) and event.room in self._rooms:
                roster = self._rosters.get(event.room)
                yield from roster.follow(event) if roster else [event]
        for id, roster in self._rosters.items():
            if id in self._rooms:
                yield from roster.finish()

    def _observe(self, room: Room, messages: list[Message]) -> int:
        """How many the brain refused. For those it returns a blank."""
        if messages[0].room != room.id:
            messages = [message.model_copy(update={"room": room.id}) for message in messages]
        return sum(
            not (memory.speaker or memory.text) and bool(message.speaker or message.text)
            for message, memory in zip(messages, room.observe_many(messages), strict=True)
        )


def _store_cards(brain: Brain, summary: Summary, also: list[str], advance: Advance) -> Outcome:
    named = people.bearers(summary.contacts, brain.people())
    everybody = {*also, *(relation.person for relation in summary.relations)}
    handles = (key for card in summary.contacts for key in card.handles or ())
    erased = stored.erased(brain, everybody.union(*named.values(), handles))
    outcome = Outcome(new=0, refused=0, erased=len(erased))
    for card in summary.contacts:
        ids = named[card.id]
        if erased.isdisjoint([*ids, *(card.handles or ())]):
            people.file_card(brain, card, ids)
            outcome.people.update(ids)
            outcome.namesakes += len(ids) > 1
        else:
            erased.update(ids)
        advance(1)
    for relation in summary.relations:
        person, of = (named.get(id, [id])[0] for id in (relation.person, relation.of))
        if person != of and erased.isdisjoint((person, of)):
            listeners = (id for id in also if id not in erased)
            people.relate(brain, relation._replace(person=person, of=of), listeners)
            outcome.people.add(person)
            outcome.related.append(of)
    return outcome


def _origin(room: RoomSummary, given: list[str] | None) -> Origin:
    is_listed = room.has_list or (room.chat.kind == "direct" and len(room.people) == 2)
    return "given" if given else "export" if is_listed else "assumed"


def _require_a_list_each(new: list[str], given: Given) -> None:
    if None in given and len(unnamed := [id for id in new if id not in given]) > 1:
        raise InvalidInputError(
            f"One --members list would let the same people hear all of {len(unnamed):,} rooms, so "
            f"nothing was stored: give each room its own, as in --members {unnamed[0]}=ana,ben"
        )
