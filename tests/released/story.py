"""The invented story that the fixtures hold, told through the public API."""

import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from itertools import count

from graphbrain import (
    EVERYONE,
    Brain,
    Config,
    InnerLifeSignal,
    MentalSignal,
    MoodSignal,
    PersonalitySignal,
    UserSignal,
)
from released.store import AGENT, TENANT

START = datetime(2026, 3, 2, 9, tzinfo=UTC)
END = START + timedelta(hours=3)

# What the scripted LLM finds, by the words that it quotes.
FINDINGS = {
    "Cy and I share a grandma": ("roles", {"person": "Cy", "role": "cousin", "of": "I"}),
    "Cy gets on my nerves": ("stances", {"toward": "Cy", "value": -0.9}),
    "The boiler packed up": (
        "attitudes",
        {"kind": "fact", "subject": "boiler", "key": "state", "value": "broken"},
    ),
    "a piano would be heaven": ("attitudes", {"kind": "desire", "key": "piano", "value": "true"}),
    "Me voy a Lisboa": ("attitudes", {"kind": "intention", "key": "viaje", "value": "Lisboa"}),
    "Ben is my brother": ("taglines", {"person": "Ana", "tagline": "Sister of Ben", "status": ""}),
    "I have an interview": (
        "taglines",
        {"person": "Ana", "tagline": "Looks for work", "status": "Has an interview"},
    ),
    "Let us sort out who cooks": ("situation", {"type": "planning", "confidence": 0.8}),
    "The meeting is at 3pm": ("insights", {"insight": "Mum arranges the meetings."}),
}


def llm(instructions, text, schema):
    lists = "roles", "stances", "attitudes", "taglines", "situation", "insights"
    reply = {name: [] for name in lists}
    for line in (json.loads(row) for row in text.splitlines() if row.startswith("{")):
        for quote, (name, item) in FINDINGS.items():
            if "message" in line and quote in str(line.get("text")):
                reply[name].append({"message": line["message"], "quote": quote} | item)
    guidelines = [{"dimension": "verbosity", "text": "Give long answers."}]
    return json.dumps(
        reply | {"summary": "Ana loves hiking in the hills.", "guidelines": guidelines}
    )


def embedder(texts):
    topics = "party", "dog", "interview"
    return [[float(topic in text) for topic in topics] + [0.3] for text in texts]


embedder.name = "three topics"


def interrupt(*_):
    raise ConnectionError("Interrupted")


def tell(driver):
    now, numbers = START, count()

    def open_brain(**options):
        return Brain(driver, agent=AGENT, tenant=TENANT, **{"clock": lambda: now} | options)

    def say(room, *lines, **options):
        nonlocal now
        for line in lines:
            now += timedelta(minutes=1)
            room.observe(*line.split(": ", 1), **{"id": f"m{next(numbers)}"} | options)

    config = Config(forget_below=0.05, consolidate_after=timedelta(days=30), tagline_messages=2)
    brain = open_brain(llm=llm, embedder=embedder, config=config)
    brain.person("ana", "Ana", aliases=["Annie"], gender="female")
    for id in ("ben", "mum", "cy"):
        brain.person(id, id.title())
    home, dm = brain.room("home", ["ana", "ben", "mum"]), brain.room("dm", ["ana"])

    # Old talk, for a summary and for enough conversations to learn a strategy from.
    old = "ana: I love hiking in the hills", "ana: I love hiking in the misty hills", "ana: ok"
    say(dm, *old, at=START - timedelta(days=365))
    for day in range(12):
        at, is_long = START - timedelta(days=15 - day), day % 2
        say(dm, "juno: " + "Here is every step. " * (1 + 30 * is_long), at=at)
        if is_long:
            say(dm, "ana: ok", at=at + timedelta(seconds=30))

    say(dm, "ana: I'm planning a surprise party for Ben", id="secret")
    say(dm, "ana: I have an interview on Thursday", "ana: Me voy a Lisboa el sábado")
    say(home, "mum: The meeting is at 3pm", id="plan")
    say(home, "mum: Actually it is at 5pm", "ana: Ben is my brother", "ben: Ana, you are selfish")
    say(home, "ben: I want a dog", "mum: I love you, Ana", "ana: Cy and I share a grandma")
    say(home, "ana: Thank you Juno, you are wonderful", reply_to="plan")
    say(home, "ben: I scratched the Volvo", heard_by=["mum"], id="whisper")
    say(home, "ben: The tickets are in the drawer", heard_by=["mum"], id="shared")
    home.share("shared", "ana")
    say(home, "mum: The boiler packed up", "mum: Oh, a piano would be heaven")
    say(home, "ben: Cy gets on my nerves", "mum: Let us sort out who cooks")
    say(home, "mum: Wir treffen uns am Bahnhof in München", id="german")
    say(home, "ben: Завтра приедет бабушка", id="russian")
    say(
        home,
        "ana: 会議は月曜日です",
        id="japanese",
        at=now.astimezone(timezone(timedelta(hours=9))),
    )
    home.observe(None, "The cake fell off the table", id="event")
    say(home, "ana: The code is 1234", id="retracted")
    home.retract("retracted")
    say(home, "ana: Lunch is in the garden", id="edited")
    home.edit("edited", "Lunch is on the balcony")
    say(brain.room("thread", home), "ben: Ana, have you fed the fish?")
    say(brain.room("square", public=True), "cy: The market opens on Sunday", id="public")

    club = brain.room("club", ["ben", "dee", "zed", "yan"])
    say(club, "dee: The club buys a canoe", id="past")
    say(club, "zed: I collect stamps", "yan: I keep bees")
    club.leave("dee")
    club.join("cy", history=True)
    club.join("mum")
    brain.erase("zed")

    say(brain.room("phone", ["ana2", "ben"]), "ana2: Ben, this is my new number", id="number")
    brain.merge("ana", "ana2")
    brain.relate("mum", "mother", of="ana", audience=EVERYONE)
    brain.relate("dee", "colleague", of="ben", audience=club, since=START - timedelta(days=400))
    brain.rate("mum", "ben", 0.9, audience=home)
    brain.avoid("money", around="ben", audience=home)
    brain.remember("The key is under the mat", audience=["ana", "ben"])

    brain.personality.define({"openness": 0.5})
    brain.personality.record(PersonalitySignal(outcome="conflict"))
    brain.mood.record(MoodSignal(pleasure=-0.5))
    brain.user_model.record(UserSignal(person="ana", audience=home, quality=0.5))
    brain.mental_model.record(MentalSignal(person="ana", audience=dm, key="job", about="ben"))
    brain.inner_life.record(InnerLifeSignal(text="Ask about the job", audience=dm, motivation=1))
    brain.hygiene.pin("plan", room="home")
    brain.strategy.bound("formality", 0.2, 0.9)
    now = END - timedelta(minutes=10)
    brain.tick()
    brain.reflect()
    say(dm, "juno: " + open_brain().inner_life.tick(dm).message)
    brain.annotate()

    # Unfinished work: a batch that the LLM failed to read, and an unread message.
    brain.tick()
    failing = open_brain(llm=interrupt, embedder=embedder)
    say(failing.room("home"), "ben: The gutter leaks again", id="failed")
    failing.tick()
    say(home, "mum: I will bake bread tomorrow", id="unread")
    return brain


def begin_erasure(driver):
    with suppress(ConnectionError):  # `erase` marks the person before it first reads the clock
        Brain(driver, agent=AGENT, tenant=TENANT, clock=interrupt).erase("yan")
