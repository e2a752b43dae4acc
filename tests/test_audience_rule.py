"""Rule 1 as a property: what somebody present did not hear leaves no trace in the prompt.

A random history is played into one brain. Its twin gets the same history without whatever one of
those present may not hear, as judged by a model in plain Python. Their `<social_world>` and
`<minds>` must be identical. `<memories>` may hold only what the twin has, in any order, and
`<self>` only the agent's labels. A new kind of write joins the test as a step of `History`.

`SEEDS=100 pytest tests/test_audience_rule.py` tries more histories than CI has time for.
"""

import os
import random
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from xml.etree import ElementTree

import pytest
from scripted_llm import completion
from support import minute

from graphbrain import (
    EVERYONE,
    Budget,
    MentalSignal,
    MoodSignal,
    OpenAIModel,
    PersonalitySignal,
    Room,
    UserSignal,
)
from graphbrain.orchestrators.strategy import dimensions

PEOPLE = ["ana", "ben", "cleo", "dev", "eli"]
# Undeclared and never members: they exist only where a role, rating or `to` names them.
# Two answer to the name Sam, and one shares a first name with a member.
STRANGERS = ["Sam Ito", "Sam Roy", "zed", "Ana Maria"]
LINES = [
    "Thank you, you're wonderful",
    "You are so selfish",
    "How dare you, {name}!",
    "{name}, I love you",
    "I saw {name} at the funeral",
    "Is {name} coming?",
    "ok",
    "My sister {name} got engaged, I am so happy",
    "{name} is my boyfriend",
    "I broke up with {name}",
    "We broke up.",
    "Thanks, Mum.",
    "Mum and my sister have the garden deadline",
    "The garden meeting has a deadline",
    "The meeting is at 3pm",
    "The meeting moved to 5pm",
    "Actually it's at 4",
    "I want a dog",
    "I don't want a dog any more",
    "{name} is in Paris",
    "I have an interview on Thursday",
    "I'm allergic to dogs",
    "I'll book the garden for you",
    "I booked the garden",
    "Everybody calls me Moose",
]
NAMES = [*PEOPLE, "Sam", "Sam Roy", "Zed", "Ana Maria", "Mia"]
QUESTION = "Sam, Zed, Ana Maria, Mia, Mum and Eli: the garden meeting, the dog, the funeral?"
OTHERS = "What did Moose promise since yesterday?"


@dataclass
class Fact:
    """A write, and who may know of it: `people`, and the members of `roster` during `epoch`."""

    play: object
    people: set = field(default_factory=set)
    public: bool = False
    roster: str | None = None
    epoch: int = 0
    open: bool = False


class History:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.steps = []  # (play, the Fact that decides whether the twin gets it, or None)
        self.messages, self.shared = [], set()
        self.time = 0
        # room -> (the room whose list it uses, open history, public)
        self.rooms = {
            "closed": ("closed", False, False),
            "open": ("open", True, False),
            "thread": ("closed", True, False),
            "pair": ("pair", False, False),
            "square": ("square", False, True),
        }
        self.epochs = {}  # roster -> [(start, members)]
        self.grants = {}  # roster -> [(person, first epoch, history)]
        for id, (roster, is_open, public) in self.rooms.items():
            options = {"history": "open" if is_open else "closed", "public": public}
            if id == roster:
                members = self.random.sample(PEOPLE, 2 if id == "pair" else 3)
                self.epochs[id], self.grants[id] = [(-1, set(members))], []
                self.always(lambda b, id=id, m=members, o=options: b.room(id, m, **o))
            else:
                self.always(lambda b, id=id, r=roster, o=options: b.room(id, b.room(r), **o))
        self.always(lambda b: b.person("ana", "Ana", gender="female"))
        steps = [self.say] * 12 + [self.join, self.leave, self.relate, self.rate] + [self.share] * 3
        steps += [self.avoid, self.tick, self.correct, self.note, self.signal, self.signal]
        for _ in range(70):
            self.time += self.random.choice([0, 1, 1, 3, 20])
            self.random.choice(steps)()
        self.feel()
        self.tick()

    def always(self, play):
        self.steps.append((play, None))

    def members(self, room):
        return self.epochs[self.rooms[room][0]][-1][1]

    def hearers(self, fact):
        if fact.roster is None:
            return fact.people
        later = {
            person
            for person, first, history in self.grants[fact.roster]
            if first > fact.epoch and (fact.open if history is None else history)
        }
        return fact.people | self.epochs[fact.roster][fact.epoch][1] | later

    def in_room(self, room, play, time):
        roster, is_open, public = self.rooms[room]
        epoch = max(n for n, (start, _) in enumerate(self.epochs[roster]) if start <= time)
        return Fact(play, public=public, roster=roster, epoch=epoch, open=is_open)

    def join(self):
        room, person = self.random.choice(list(self.epochs)), self.random.choice(PEOPLE)
        if person not in self.members(room):
            history, at = self.random.choice([None, None, True, False]), minute(self.time)
            self.grants[room].append((person, len(self.epochs[room]), history))
            self.epochs[room].append((self.time, self.members(room) | {person}))
            self.always(lambda b: b.room(room).join(person, at=at, history=history))

    def leave(self):
        room, at = self.random.choice(list(self.epochs)), minute(self.time)
        if len(self.members(room)) > 1:
            person = self.random.choice(sorted(self.members(room)))
            self.epochs[room].append((self.time, self.members(room) - {person}))
            self.always(lambda b: b.room(room).leave(person, at=at))

    def say(self):
        room, id = self.random.choice(list(self.rooms)), f"m{len(self.steps)}"
        # A member, so that hiding the message hides no join. They may be new since its time.
        speaker = self.random.choice([*sorted(self.members(room)), "juno"])
        time = max(0, self.time - self.random.choice([0] * 6 + [2, 40]))
        text = self.line()
        options = {"id": id, "at": minute(time)}
        if self.random.random() < 0.25:
            options["to"] = [self.random.choice(PEOPLE + STRANGERS)]
        if self.random.random() < 0.2 and self.messages:
            options["reply_to"] = self.random.choice(self.messages[-8:])[1]
        if self.random.random() < 0.15:
            options["heard_by"] = self.random.sample(PEOPLE, self.random.randint(0, 3))

        def play(brain):
            brain.room(room).observe(speaker, text, **options)

        whisper = Fact(play, set(options.get("heard_by", ())))
        fact = whisper if "heard_by" in options else self.in_room(room, play, time)
        fact.people |= {speaker} - {"juno"}
        self.messages.append((room, id, fact))
        self.steps.append((play, fact))

    def share(self):
        if self.messages:
            room, id, fact = self.random.choice(self.messages)
            people = self.random.sample(PEOPLE, self.random.randint(1, 3))
            fact.people |= set(people)
            self.shared.add(id)
            self.steps.append((lambda b: b.room(room).share(id, *people), fact))

    def relate(self):
        role = self.random.choice(["sister", "partner", "ex", "manager", "friend", "mother"])
        until = self.random.choice([None, None, minute(0)])
        self.state(lambda b, x, y, to: b.relate(x, role, of=y, audience=to, until=until))

    def rate(self):
        value, at = self.random.choice([-0.9, 0.2, 0.9]), minute(self.random.randint(0, 3))
        self.state(lambda b, x, y, to: b.rate(x, y, value, audience=to, at=at))

    def avoid(self):
        topic = f"topic {len(self.steps)}"
        self.state(lambda b, x, y, to: b.avoid(topic, around=x, audience=to))

    def correct(self):
        if self.messages:
            room, id, fact = message = self.random.choice(self.messages)
            if self.random.random() < 0.5:
                text = self.line()
                self.steps.append((lambda b: b.room(room).edit(id, text), fact))
            else:
                self.messages.remove(message)
                self.steps.append((lambda b: b.room(room).retract(id), fact))

    def note(self):
        text = f"Note {len(self.steps)} on the garden"
        self.state(lambda b, x, y, to: b.remember(f"{text} of {x}", audience=to))

    def signal(self):
        at, value = minute(self.time), self.random.choice(["15:00", "18:00"])
        belief = {"subject": "meeting", "key": "time", "value": value, "basis": "fact", "at": at}
        manner = {"text": f"lol, the topic {value}", "quality": 1, "topics": [value], "at": at}
        service, signal = self.random.choice(
            [
                ("mental_model", partial(MentalSignal, **belief)),
                ("user_model", partial(UserSignal, **manner)),
            ]
        )
        self.state(lambda b, x, y, to: getattr(b, service).record(signal(person=x, audience=to)))

    def feel(self):
        """Nobody hears the cause of a feeling, so only the whole brain is given these."""
        mood = MoodSignal(pleasure=-1, arousal=1, cause="the secret", at=minute(self.time))
        outcome = PersonalitySignal(outcome="conflict", cause="the secret", at=minute(self.time))
        for play in (lambda b: b.mood.record(mood), lambda b: b.personality.record(outcome)):
            self.steps.append((play, Fact(play)))

    def line(self):
        return self.random.choice(LINES).format(name=self.random.choice(NAMES).title())

    def tick(self):
        self.always(lambda b: b.tick())

    def state(self, write):
        x = self.random.choice(PEOPLE)
        y = self.random.choice([person for person in PEOPLE + STRANGERS if person != x])
        room, people = self.random.choice(list(self.rooms)), self.random.sample(PEOPLE, 3)
        fact = self.random.choice(
            [
                self.in_room(room, lambda b: write(b, x, y, b.room(room)), self.time),
                Fact(lambda b: write(b, x, y, people), set(people)),
                Fact(lambda b: write(b, x, y, EVERYONE), public=True),
            ]
        )
        self.steps.append((fact.play, fact))

    def play(self, brain, present=frozenset()):
        """Play what all of `present` may hear. `None` is the public. Returns how much is hidden."""
        hidden = 0
        for play, fact in self.steps:
            if (
                fact is None
                or fact.public
                or (present is not None and present <= self.hearers(fact))
            ):
                play(brain)
            else:
                hidden += 1
        return hidden


def reading(chat):
    """An LLM whose every answer depends on all that it was shown."""
    last = {"message": len(chat), "quote": chat[-1]["text"]}
    summary = f"Seen with {len(str(chat))} letters"
    fact = {"text": f"The garden: {summary}", "subject": "garden", "key": "size", "value": summary}
    return completion(
        {
            "roles": [
                last | {"person": chat[0]["speaker"], "role": "cousin", "of": "I"},
                last | {"person": "", "role": "mother", "of": "I"},
            ],
            "stances": [last | {"toward": "Sam", "value": -0.9}],
            "situation": [last | {"type": "planning" if len(chat) % 2 else "work"}],
            "taglines": [last | {"person": chat[-1]["speaker"], "tagline": summary}],
            "facts": [
                last | fact | {"basis": "fact", "revises": 1, "also": [-1, 1], "people": ["Sam"]},
                last | fact | {"key": "dig", "subject": "Zed", "status": "open", "topic": "dog"},
            ],
        }
    )


def sections(context):
    return {part.tag: part for part in ElementTree.fromstring(f"<all>{context.prompt}</all>")}


def beside_the_messages(context):
    """The lines of `<memories>` that are facts. Every message that it explains must be there."""
    exchanges = (memory.text for memory in sections(context).get("memories", ()))
    lines = (re.sub(r" \[[\d-]{10}\]", "", line) for text in exchanges for line in text.split("\n"))
    shown = Counter(re.sub(r"^(\w+|\(event\)): ", "", line) for line in lines if line != "…")
    messages = Counter(memory.text for memory in context.explain().memories)
    assert messages <= shown
    return shown - messages


def assert_same_but_for_the_exceptions(a, b, labels, heard):
    """`a` is the whole brain's context and `b` its twin's. `heard` are the twin's memories."""
    ours = sections(a)
    assert ours.keys() <= {"social_world", "minds", "memories", "self"}
    assert (a.social_world, a.situation) == (b.social_world, b.situation)
    minds = [re.findall(r"(?s)<minds.*</minds>", context.prompt) for context in (a, b)]
    assert minds[0] == minds[1]

    # Hidden messages change the index's word counts, and so which visible ones score best.
    assert {(memory.id, memory.text) for memory in a.explain().memories} <= heard
    assert beside_the_messages(a) == beside_the_messages(b)

    said = {(line.tag, part) for line in ours.get("self", ()) for part in line.text.split("; ")}
    assert said <= labels


def own_labels(brain):
    """What `<self>` may say: the mood, the traits, and any of strategy's fixed phrases."""
    values = ({name: value} for name in dimensions.DIMENSIONS for value in (0, 0.3, 0.7, 1))
    return {
        ("mood", brain.mood.current().label),
        ("traits", ", ".join(brain.personality.current().labels)),
        *(("manner", phrase) for (phrase,) in map(dimensions.labels, values)),
    }


def stored(brain):
    query = "MATCH (m:Memory {tenant: $tenant, agent: $agent}) WHERE m.id IS NOT NULL RETURN m"
    return {(row["m"]["message_id"], row["m"]["text"]) for row in brain.cypher(query)}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 6))))
def test_what_somebody_present_did_not_hear_leaves_no_trace(new_brain, clock, endpoint, seed):
    endpoint.answer = reading
    llm = OpenAIModel("any", base_url=endpoint.url) if seed % 3 == 2 else None
    history, whole = History(seed), new_brain(llm)
    clock.now = minute(history.time)
    history.play(whole)
    labels, compared = own_labels(whole), set()

    for room, id, fact in history.messages:
        if not fact.public:
            assert whole.room(room).who_knows(id) == history.hearers(fact)

    for room in history.random.sample(list(history.rooms), 2):
        guest = history.random.choice(PEOPLE + sorted(history.members(room)))
        present = history.members(room) | {guest}
        twin = new_brain(llm)
        assert history.play(twin, None if room == "square" else present) > 0
        heard = stored(twin)
        viewers = sorted(present) if guest in history.members(room) else [guest]
        for viewer in viewers:
            for text, tokens in ((None, 250), (QUESTION, 900), (OTHERS, 400)):
                budget = Budget(social=tokens, minds=tokens, memories=tokens, agent=tokens)
                a, b = (
                    brain.room(room).context(viewer, text, budget=budget) for brain in (whole, twin)
                )
                assert_same_but_for_the_exceptions(a, b, labels, heard)
                compared |= sections(a).keys()
            a, b = (
                brain.room(room).recall("garden, love, Sam", 99, viewer=viewer)
                for brain in (whole, twin)
            )
            # A match brings its neighbours. Between two shared messages, the whole brain may have
            # a hidden one, and then they are not neighbours.
            ours, theirs = ({memory.id for memory in found} for found in (a, b))
            assert theirs - history.shared <= ours <= theirs
            for about in (None, "garden", "Moose"):
                a, b = (brain.room(room).facts(about, viewer=viewer) for brain in (whole, twin))
                assert [f.model_dump(exclude={"id"}) for f in a] == [
                    f.model_dump(exclude={"id"}) for f in b
                ]
            for read in (Room.recent, partial(Room.recall, text="", k=99, speaker="ben")):
                a, b = (read(brain.room(room), viewer=viewer) for brain in (whole, twin))
                assert [memory.id for memory in a] == [memory.id for memory in b]
            for who in ("Mia", "zed", "eli"):
                a, b = (brain.room(room).about(who, viewer=viewer) for brain in (whole, twin))
                # A shared message keeps the importance that it had in the talk where it was said.
                shared = (n for n, memory in enumerate(a.memories) if memory.id in history.shared)
                unshown = UNSHOWN | {"memories": {n: {"importance"} for n in shared}}
                assert a.model_dump(exclude=unshown) == b.model_dump(exclude=unshown)
            if room != "square":  # the numbers beneath, where a small leak would show first
                a, b = (brain.circle(viewer, present=present) for brain in (whole, twin))
                assert [p.model_dump() for p in a] == [
                    p.model_dump()
                    | {key: pytest.approx(getattr(p, key), abs=1e-9) for key in SCORES}
                    for p in b
                ]
    assert compared == {"social_world", "minds", "memories", "self"}


SCORES = ("closeness_score", "valence", "trust_score")
UNSHOWN = {  # a signal's id counts the brain's writes
    "circle": True,
    "mind": {kind: {"__all__": {"id"}} for kind in ("beliefs", "desires", "intentions", "history")},
}
