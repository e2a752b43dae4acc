"""What a file holds, found by reading all of it and storing nothing."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from graphbrain.importers.events import Chat, Contact, Event, Fault, Note, Presence, Relation, Tally
from graphbrain.types.models import Message

_LINES_KEPT = 10
_SAMPLE = 100


@dataclass
class RoomSummary:
    chat: Chat
    messages: int = 0
    speakers: Counter[str] = field(default_factory=Counter)
    appearances: Counter[str] = field(default_factory=Counter)
    """How often each person speaks, acts, joins or leaves."""
    newcomers: set[str] = field(default_factory=set)
    """Those whose first appearance is that they join."""
    listed: dict[str, None] | None = None
    changes: int = 0
    first_at: datetime | None = None
    last_at: datetime | None = None
    opening: list[str] = field(default_factory=list)
    """The ids of its first messages."""
    ending: deque[str] = field(default_factory=lambda: deque(maxlen=_SAMPLE))
    first_lines: list[Message] = field(default_factory=list)
    last_lines: deque[Message] = field(default_factory=lambda: deque(maxlen=_SAMPLE))
    """Samples, kept only for a file's first room, which may be named after the file."""

    @property
    def has_list(self) -> bool:
        """Whether the export names all of its members."""
        return self.listed is not None and self.chat.kind != "direct"

    @property
    def people(self) -> list[str]:
        return list(dict.fromkeys([*self.appearances, *(self.listed or ())]))

    def founders(self, given: list[str] | None = None) -> list[str]:
        """Who was there from the start. A join in the file outweighs any list."""
        return [person for person in given or self.people if person not in self.newcomers]

    def add(self, event: Message | Presence) -> None:
        if event.at:
            self.first_at = min(self.first_at or event.at, event.at)
            self.last_at = max(self.last_at or event.at, event.at)
        if isinstance(event, Presence):
            if event.how == "joins" and event.person not in self.appearances:
                self.newcomers.add(event.person)
            self.changes += event.how != "acts"
            self.appearances[event.person] += 1
            return
        self.messages += 1
        if event.speaker:
            self.speakers[event.speaker] += 1
            self.appearances[event.speaker] += 1
        if event.id and self.chat.kind == "unidentified":
            (self.opening if len(self.opening) < _SAMPLE else self.ending).append(event.id)


@dataclass
class Summary:
    rooms: dict[str, RoomSummary] = field(default_factory=dict)
    """Those with a message."""
    people: set[str] = field(default_factory=set)
    contacts: list[Contact] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    events: int = 0
    unreadable: int = 0
    first_faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def messages(self) -> int:
        return sum(room.messages for room in self.rooms.values())


def summarise(events: Iterable[Event]) -> Summary:
    summary = Summary()
    rooms: dict[str, RoomSummary] = {}
    tallies: Counter[str] = Counter()
    lines: dict[str, list[int]] = {}
    undated = addressed = 0
    from_app = False
    for event in events:
        summary.events += 1
        match event:
            case Message(room=str(id)):
                if id not in rooms:
                    rooms[id] = RoomSummary(Chat(id))
                room = rooms[id]
                room.add(event)
                if len(rooms) == 1:
                    is_early = len(room.first_lines) < _SAMPLE
                    (room.first_lines if is_early else room.last_lines).append(event)
                summary.people.update(event.to, event.heard_by or ())
                undated += event.at is None
                addressed += bool(event.to) and event.heard_by is None and not from_app
            case Presence(room=id):
                rooms[id].add(event)
            case Chat(room=id, members=members):
                from_app = True
                room = rooms.setdefault(id, RoomSummary(event))
                if members is not None:
                    room.listed = room.listed or {}
                    room.listed.update(dict.fromkeys(members))
            case Contact():
                summary.contacts.append(event)
            case Relation():
                summary.relations.append(event)
            case Fault():
                summary.unreadable += 1
                if summary.unreadable <= _LINES_KEPT:
                    summary.first_faults.append(event)
            case Note(text):
                summary.notes.append(text)
            case Tally(what, line):
                tallies[what] += 1
                if line and len(kept := lines.setdefault(what, [])) < _LINES_KEPT:
                    kept.append(line)
    summary.rooms = {id: room for id, room in rooms.items() if room.messages}
    summary.people.update(*(room.people for room in summary.rooms.values()))
    summary.contacts = [
        c for c in summary.contacts if c.handles is not None or c.id in summary.people
    ]
    summary.notes += [_tallied(what, count, lines.get(what)) for what, count in tallies.items()]
    if undated:
        summary.notes.append(f"Messages with no time, dated when first imported: {undated:,}.")
    if addressed:
        summary.notes.append(
            f"Messages addressed to somebody but heard by their whole room: {addressed:,}. "
            "Only heard_by makes a whisper."
        )
    return summary


def _tallied(what: str, count: int, lines: list[int] | None) -> str:
    if not lines:
        return f"{what}: {count:,}."
    more = ", …" if count > len(lines) else ""
    return f"{what}: {count:,} (line{'s' * (count > 1)} {', '.join(map(str, lines))}{more})."
