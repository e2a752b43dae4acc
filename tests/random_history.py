"""A random history of writes, with a model in plain Python of who may hear each."""

import random
from dataclasses import dataclass, field
from functools import partial

from support import minute

from graphbrain import (
    EVERYONE,
    MentalSignal,
    MoodSignal,
    PersonalitySignal,
    UserSignal,
)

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
