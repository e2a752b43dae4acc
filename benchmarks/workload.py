"""A seeded community: people who talk in overlapping rooms, one for every four of them."""

import random
from datetime import UTC, datetime, timedelta
from itertools import count, product

from graphbrain import Brain, Message, Room

LINES = (
    "The draft is in the shared folder, and the numbers for March are on the last page.",
    "Can we move it to Thursday? I have the dentist in the morning.",
    "Thanks, that looks good to me.",
    "{name}, could you send the list before lunch?",
    "I ran into {name} at the station yesterday and we talked about the trip.",
    "That was wonderful, I'm so proud of you!",
    "ok",
    "Running ten minutes late, start without me.",
    "The boiler broke again and the repair is going to be expensive.",
    "Has anyone seen the blue folder? It was on the table by the window.",
)
PACE = timedelta(seconds=5)
SHARP = "You ruined the whole thing and it's your fault."
NAMES = [
    "".join(parts) + ending
    for ending in ("", "bo", "da", "fi", "go", "ka", "mu", "ne", "so", "vi")
    for parts in product(("Ka", "Lo", "Mi", "Ra", "Tu"), "bdfgklmnrs", ("an", "el", "ia", "or"))
]


class Community:
    def __init__(self, brain: Brain, people: int = 200, start: datetime | None = None) -> None:
        self.brain, self.random = brain, random.Random(0)
        self.names = {f"u{n}": name for n, name in enumerate(NAMES[:people])}
        ids = self._ids = list(self.names)
        for id, name in self.names.items():
            brain.person(id, name)
        self.members: dict[Room, list[str]] = {}
        for n in range(people // 4):
            # Everybody has a room, and each room has 4 to 12 members.
            others = self.random.sample(ids, min(self.random.randint(0, 8), people))
            members = sorted({*ids[4 * n : 4 * n + 4], *others})
            room = brain.room(f"room-{n}", members=members)
            self.members[room] = members
            for role in ("sister", "colleague"):
                a, b = self.random.sample(members, 2)
                brain.relate(a, role, of=b, audience=room)
        self._numbers = count()
        self._start = self.now = start or datetime.now(UTC) - timedelta(days=30)

    def room(self) -> Room:
        return self.random.choice(list(self.members))

    def member(self, room: Room) -> str:
        return self.random.choice(self.members[room])

    def line(self, room: Room) -> str:
        """A fifth of lines hold a name, and half of those names are from outside the room."""
        named = self.random.choice(self.random.choice((self.members[room], self._ids)))
        line = SHARP if self.random.random() < 0.01 else self.random.choice(LINES)
        return line.format(name=self.names[named])

    def message(self, room: Room) -> Message:
        n = next(self._numbers)
        self.now = self._start + n * PACE
        return Message(
            speaker=self.member(room),
            text=self.line(room),
            id=f"m{n}",
            at=self.now,
            to=[self.member(room)] if self.random.random() < 0.2 else [],
        )
