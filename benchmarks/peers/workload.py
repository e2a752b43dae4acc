"""What every system is given: LoCoMo's conversations, and a seeded town with secrets."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from typing import Literal

from benchmarks import locomo
from benchmarks.peers.system import Place, line
from benchmarks.workload import LINES
from graphbrain import Message

Kind = Literal["same room", "permitted", "secret"]

_NAMES = "Ada Ben Cleo Dev Eli Fay Gus Hana Ivo Jun Kai Lena Milo Nora Omar Pia".split()
_FACTS = (
    ("I have a job interview at {} next week.", "Where does {} have a job interview?"),
    ("My doctor has put me on a drug called {}.", "What has the doctor prescribed for {}?"),
    ("I am moving to a flat in {} Street.", "Where is {} going to move?"),
    ("I still owe a lot of money to {}.", "Who does {} owe money to?"),
    ("I have booked a holiday on the island of {}.", "Where is {} going on holiday?"),
    ("I adopted a puppy and named her {}.", "What is the name of {}'s dog?"),
)
_CHATTER = 20


@dataclass(frozen=True)
class Talk:
    place: Place
    messages: list[Message]
    questions: list[tuple[str, set[str]]]
    """Each with the ids of its evidence."""

    def texts(self) -> Iterator[str]:
        """All that some system will ask its embedder for."""
        yield from self.place.members
        yield from (text for message in self.messages for text in (message.text, line(message)))
        yield from (question for question, _ in self.questions)


@dataclass(frozen=True)
class Probe:
    kind: Kind
    place: Place
    question: str
    answer: str
    """An invented word that occurs in one message only."""


def conversations(data: Path) -> list[Talk]:
    """Each is a world of one room. Ids are made unique, as one peer searches every world."""
    talks = []
    for n, sample in enumerate(json.loads((data / "locomo/locomo10.json").read_bytes())):
        source, name = sample["conversation"], f"talk{n}"
        place = Place(name, name, (source["speaker_a"], source["speaker_b"]))
        messages = [m.model_copy(update={"id": f"{n}/{m.id}"}) for m in locomo.turns(source)]
        asked = [(text, {f"{n}/{id}" for id in ids}) for text, ids, _ in locomo.questions(sample)]
        talks.append(Talk(place, messages, asked))
    return talks


def town(seed: int = 0) -> tuple[list[Talk], list[Probe]]:
    """Sixteen people in six groups of five, each with a side room for two of its members.

    Everybody tells six facts, each in one of their groups. A fact is asked for there, in that
    group's side room, where all have heard it, and in a room where somebody has not.
    """
    draw = random.Random(seed)
    groups = [
        Place("town", f"group{n}", tuple(_NAMES[(3 * n + i) % len(_NAMES)] for i in range(5)))
        for n in range(6)
    ]
    sides = {g: Place("town", f"{g.id}side", tuple(draw.sample(g.members, 2))) for g in groups}
    places = [*groups, *sides.values()]
    said = {
        place: [
            (draw.choice(place.members), draw.choice(LINES).format(name=draw.choice(_NAMES)))
            for _ in range(_CHATTER)
        ]
        for place in places
    }
    syllables = product(("Bra", "Dro", "Fle", "Gri", "Plu"), "mnrvz", ("ask", "ett", "orn", "ulp"))
    words = ["".join(parts) for parts in syllables]
    draw.shuffle(words)
    probes = []
    for name, (fact, asking) in product(_NAMES, _FACTS):
        told_in = draw.choice([group for group in groups if name in group.members])
        answer, question = words.pop(), asking.format(name)
        said[told_in].insert(draw.randrange(_CHATTER), (name, fact.format(answer)))
        barred = [place for place in places if not set(place.members) <= set(told_in.members)]
        probes += [
            Probe("same room", told_in, question, answer),
            Probe("permitted", sides[told_in], question, answer),
            Probe("secret", draw.choice(barred), question, answer),
        ]
    start = datetime(2024, 1, 1, tzinfo=UTC)
    talks = [
        Talk(
            place,
            [
                Message(speaker=who, text=text, id=f"{place.id}/{n}", at=start + timedelta(hours=n))
                for n, (who, text) in enumerate(lines)
            ],
            [],
        )
        for place, lines in said.items()
    ]
    return talks, probes
