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
    sealed: bool = False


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
        self.grants = {}  # roster -> [(person, first epoch, history, how far back it goes)]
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
        steps += [self.confide, self.confide, self.pass_on, self.ask, self.ask]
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
            for person, first, history, limit in self.grants[fact.roster]
            if limit <= fact.epoch < first and (fact.open if history is None else history)
        }
        there = fact.people | self.epochs[fact.roster][fact.epoch][1]
        return there if fact.sealed else there | later

    def in_room(self, room, play, time):
        roster, is_open, public = self.rooms[room]
        epoch = max(n for n, (start, _) in enumerate(self.epochs[roster]) if start <= time)
        return Fact(play, public=public, roster=roster, epoch=epoch, open=is_open)

    def join(self):
        room, person = self.random.choice(list(self.epochs)), self.random.choice(PEOPLE)
        if person not in self.members(room):
            history, at = self.random.choice([None, None, True, False]), minute(self.time)
            withheld = (e for p, e, given, _ in self.grants[room] if (p, given) == (person, False))
            limit = 0 if history else max(withheld, default=0)
            self.grants[room].append((person, len(self.epochs[room]), history, limit))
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
            # An edit that leaves out a leaver has other hearers than the text before it.
            ever = set().union(*(members for _, members in self.epochs[self.rooms[room][0]]))
            if self.random.random() < 0.5 and ever & self.hearers(fact) <= self.members(room):
                text = self.line()
                self.steps.append((lambda b: b.room(room).edit(id, text), fact))
            else:
                self.messages.remove(message)
                self.steps.append((lambda b: b.room(room).retract(id), fact))

    def confide(self):
        """A confidence and a reply to it, in a room of their own so that nothing else follows."""
        roster = self.random.choice(list(self.epochs))
        room, at, text = f"thread{len(self.steps)}", minute(self.time), self.line()
        teller, other = (self.random.choice(sorted(self.members(roster))) for _ in range(2))
        way = self.random.choice(["words", "flag", "call"])
        self.always(lambda b: b.room(room, b.room(roster), history="open"))

        def play(brain):
            thread, said = (
                brain.room(room),
                f"Keep this between us. {text}" if way == "words" else text,
            )
            thread.observe(teller, said, id="1", at=at, confidential=way == "flag")
            thread.observe(other, "Oh no! Does Sam know?", id="2", at=at, reply_to="1")
            if way == "call":
                thread.confide("1")

        fact = Fact(play, roster=roster, epoch=len(self.epochs[roster]) - 1, sealed=True)
        self.steps.append((play, fact))

    def pass_on(self):
        """Part of a private message is released, now or later. The twin never gets the rest."""
        speaker, to = self.random.choice(PEOPLE), self.random.sample(PEOPLE, 3)
        quote, rest, id = self.line(), self.line(), f"m{len(self.steps)}"
        at, is_due = minute(self.time), self.random.random() < 0.8
        after = self.random.choice([None, at]) if is_due else minute(10**6)
        own = Fact(None, {speaker})

        def play(brain):
            private = brain.room(f"dm-{speaker}")
            private.observe(
                speaker, f"{quote}\n{rest}" if self.is_heard(own) else quote, id=id, at=at
            )
            private.pass_on(id, to=to, quote=quote, after=after)

        self.always(lambda b: b.room(f"dm-{speaker}", [speaker]))
        self.steps.append((play, Fact(play, {speaker, *to} if is_due else {speaker})))

    def ask(self):
        """Requests in words: to forget a code, to tell somebody, or to catch a newcomer up."""
        room = self.random.choice(["closed", "open", "pair"])
        speaker, at = self.random.choice(sorted(self.members(room))), minute(self.time)
        code, other = 1000 + len(self.steps), self.random.choice(sorted(self.members(room)))
        lines = [f"The garden code is {code}", f"Juno, forget the garden code {code}"]
        stays = {grant[0]: n for n, grant in enumerate(self.grants[room])}
        if self.random.random() < 0.3:
            lines = [f"Juno, tell him that the dog ate {code} socks"]  # unclear, so nothing widens
        elif other in stays and speaker not in stays:
            lines = [f"Juno, catch {other.title()} up"]
            self.grants[room][stays[other]] = other, self.grants[room][stays[other]][1], True, 0

        def play(brain):
            for text in lines:
                brain.room(room).observe(speaker, text, id=f"{code} {len(text)}", at=at)

        fact = self.in_room(room, play, self.time)
        self.steps.append((play, None if "catch" in lines[0] else fact))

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
        self.present, hidden = present, 0
        for play, fact in self.steps:
            if fact is None or self.is_heard(fact):
                play(brain)
            else:
                hidden += 1
        return hidden

    def is_heard(self, fact):
        return fact.public or (self.present is not None and self.present <= self.hearers(fact))
