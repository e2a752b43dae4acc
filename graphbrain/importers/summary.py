"""What a file holds, found by reading all of it and storing nothing."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from graphbrain.importers.events import Fault, Note
from graphbrain.models import Message

_FAULTS_KEPT = 10


@dataclass
class Summary:
    messages: Counter[str] = field(default_factory=Counter)
    """How many there are in each room."""
    speakers: dict[str, Counter[str]] = field(default_factory=dict)
    """How often each person speaks in each room."""
    people: set[str] = field(default_factory=set)
    unreadable: int = 0
    first_faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def summarise(events: Iterable[Message | Fault | Note]) -> Summary:
    summary = Summary()
    undated = addressed = 0
    for event in events:
        match event:
            case Message(room=str(room), speaker=speaker):
                speakers = [speaker] if speaker else []
                summary.messages[room] += 1
                summary.speakers.setdefault(room, Counter()).update(speakers)
                summary.people.update(speakers, event.to, event.heard_by or ())
                undated += event.at is None
                addressed += bool(event.to) and event.heard_by is None
            case Fault():
                summary.unreadable += 1
                if summary.unreadable <= _FAULTS_KEPT:
                    summary.first_faults.append(event)
            case Note(text):
                summary.notes.append(text)
    if undated:
        summary.notes.append(f"Messages with no time, dated when first imported: {undated:,}.")
    if addressed:
        summary.notes.append(
            f"Messages addressed to somebody but heard by their whole room: {addressed:,}. "
            "Only heard_by makes a whisper."
        )
    return summary
