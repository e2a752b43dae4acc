"""Everyday group chats, with questions whose answers the prompt must hold. They are model-written.

A story is a text file. After `agent ID`, `start TIME`, `person ID NAME` and `room ID MEMBERS...`,
each line is `DAY HH:MM ROOM WHO TEXT`. `+WHO` joins, `-WHO` leaves, and `?WHO` asks a question,
which is followed by its `kind`, and by the patterns that its prompt must (`need`) and must `never`
hold.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.asked import Asked, ask
from graphbrain import Brain, Config

INCLUDED = sorted(Path(__file__).parent.glob("*.txt"))
_EVENT = re.compile(r"(\d+) (\d\d):(\d\d) (\S+) ([?+-]?)(\S+) ?(.*)")


@dataclass
class Event:
    number: int
    at: datetime
    room: str
    mark: str
    who: str
    text: str
    checks: list[tuple[str, str]] = field(default_factory=list)

    def given(self, word: str) -> list[str]:
        return [value for key, value in self.checks if key == word]

    def holds(self, word: str, prompt: str) -> list[bool]:
        return [bool(re.search(pattern, prompt, re.IGNORECASE)) for pattern in self.given(word)]


def play(path: Path, folder: Path, models: dict[str, Any]) -> list[tuple[Event, Asked]]:
    """Each question with its prompt. The story gets a tenant of its own."""
    setting, events = _read(path)
    now = events[0].at
    agent = dict(setting)["agent"]
    config = Config(honour_requests=True)
    brain = Brain.local(
        folder, agent=agent, tenant=path.stem, config=config, clock=lambda: now, **models
    )
    _set_up(brain, setting)
    questions = []
    for event in events:
        now, room = event.at, brain.room(event.room)
        if event.mark == "+":
            room.join(event.who, history=event.text == "history" or None)
        elif event.mark == "-":
            room.leave(event.who)
        else:
            if event.mark == "?":
                brain.tick()
                questions.append((event, ask(room, event.who, event.text, now)))
            room.observe(event.who, event.text, id=str(event.number), at=now)
    return questions


def _read(path: Path) -> tuple[list[tuple[str, str]], list[Event]]:
    setting: list[tuple[str, str]] = []
    events: list[Event] = []
    for number, line in _lines(path):
        if found := _EVENT.fullmatch(line):
            day, hour, minute, *rest = found.groups()
            passed = timedelta(days=int(day), hours=int(hour), minutes=int(minute))
            at = datetime.fromisoformat(dict(setting)["start"]) + passed
            events.append(Event(number, at, rest[0], rest[1], rest[2], rest[3]))
        else:
            word, _, value = line.partition(" ")
            (events[-1].checks if word in ("kind", "need", "never") else setting).append(
                (word, value)
            )
    return setting, events


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    lines = map(str.strip, path.read_text(encoding="utf-8").splitlines())
    return ((n, line) for n, line in enumerate(lines, 1) if line and not line.startswith("#"))


def _set_up(brain: Brain, setting: list[tuple[str, str]]) -> None:
    for word, value in setting:
        id, _, rest = value.partition(" ")
        if word == "person":
            brain.person(id, rest)
        elif word == "room":
            members = rest.removeprefix("open:").split()
            brain.room(id, members, history="open" if rest.startswith("open:") else "closed")
