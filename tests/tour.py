"""A walk through everything that a brain does, so that every query file runs on real arguments."""

from copy import copy
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import viewing
from exports import telegram, write
from released import store as released
from scripted_llm import completion
from support import by_topic, chat

from graphbrain import (
    EVERYONE,
    Config,
    InnerLifeSignal,
    MentalSignal,
    Message,
    MoodSignal,
    OpenAIModel,
    PersonalitySignal,
    UserSignal,
)
from graphbrain.graph import queries
from graphbrain.importers.export import Export
from graphbrain.importers.storing import importer
from graphbrain.importers.summary import summarise
from graphbrain.memory import reindexing
from graphbrain.orchestrators import backlog
from graphbrain.orchestrators.tick import tick
from graphbrain.social import cookbook

CONFIG = {"forget_below": 0.1, "consolidate_after": timedelta(days=30), "tagline_messages": 2}
PEOPLE = ["ana", "ben", "mum", "cy"]
ARGUMENTS = {
    "room": "home",
    "message": "plan",
    "people": PEOPLE,
    **dict.fromkeys(("subject", "topic"), "meeting"),
    "present": ["ana", "ben"],
    **dict.fromkeys(("person", "ego"), "ana"),
    **dict.fromkeys(("other", "to"), "ben"),
    "pairs": [["ana", "ben"]],
}
ONCE_REFUSED = "Nothing much"


def models(endpoint):
    """An LLM that has an answer to every question, and an embedder."""

    refusing = [ONCE_REFUSED]

    def answer(lines):
        if lines[-1].get("text") in refusing:
            refusing.clear()
            return completion("No.")
        last = {
            "message": lines[-1].get("message", len(lines)),
            "quote": str(lines[-1].get("text")),
        }
        speaker = lines[-1].get("speaker")
        # Without the key the call fails, which has a query of its own.
        insights = (
            {"insights": [last | {"insight": "Ana plans."}]} if "meeting" in str(lines) else {}
        )
        unnamed = [
            {"message": line["message"], "quote": "My sister", "role": "sister", "of": "I"}
            for line in lines
            if line.get("text") == "My sister is ill" and "message" in line
        ]
        return completion(
            insights
            | {
                "facts": [last | {"kind": "desire", "key": "plan", "text": last["quote"]}],
                "roles": [last | {"person": "cy", "role": "cousin", "of": "I"}, *unnamed],
                "stances": [last | {"toward": "cy", "value": -0.9}],
                "situation": [last | {"type": "planning", "confidence": 0.8}],
                "taglines": [last | {"person": speaker, "tagline": "Makes plans"}],
                "summary": "Ana loves hiking in the hills.",
                "motivation": 0,
                "guidelines": [{"dimension": "verbosity", "text": "Give long answers."}],
            }
        )

    endpoint.answer = answer
    return {"llm": OpenAIModel("any", base_url=endpoint.url), "embedder": by_topic}


def talk(brain, clock):
    brain.person("ana", "Ana", aliases=["Annie"], gender="female")
    home, dm = brain.room("home", PEOPLE[:3]), brain.room("dm", ["ana"])
    brain.room("thread", home).observe("ben", "Ana, is the dog at home?")
    long_ago = clock() - timedelta(days=365)
    for n, text in enumerate(("I love hiking in the hills", "I love hiking in the misty hills")):
        dm.observe("ana", text, id=f"old{n}", at=long_ago)
    dm.observe("ana", "ok", at=long_ago)
    for day in range(20):
        at = clock() - timedelta(days=25 - day)
        said = [Message(speaker="juno", text="Here is every step. " * (1 + 30 * (day % 2)), at=at)]
        said += [Message(speaker="ana", text="ok", at=at + timedelta(seconds=30))] * (day % 2)
        dm.observe_many(said)
    chat(dm, "ana: I have an interview on Thursday", "ana: I'm planning a party for Ben")
    home.observe("mum", "The meeting is at 3pm", id="plan")
    chat(home, "mum: Actually it is at 5pm", "ana: Ben is my brother", "ben: Ana, you are selfish")
    chat(home, "ben: My friend Zed is great", "ana: My brother wants a dog", "mum: I love you, Ana")
    home.observe("ana", "Thank you Juno, you are wonderful", reply_to="plan")
    home.observe("ben", "Cy is my friend", heard_by=["mum"], id="whisper")
    home.observe("ana", "That was before", at=clock() - timedelta(hours=1))
    home.join("cy")
    chat(home, "cy: Have you met Zed?", "ben: Ana is my sister")
    home.join("cy", history=True)
    dm.observe("ana", "My sister is ill")
    brain.relate("mum", "mother", of="ana", audience=EVERYONE)
    brain.rate("mum", "ben", 0.9, audience=home)
    brain.avoid("money", around="ben", audience=home)
    brain.remember("The key is under the mat", audience=["ana", "ben"])


def correct(brain, clock):
    home = brain.room("home")
    home.share("whisper", "ana")
    home.share(brain.room("home").observe("ana", "I want a cat", heard_by=["mum"]).id, "ben")
    home.edit(home.observe("ana", "Ben, Yan is my cousin").id, "Ben, I want a puppy")
    home.retract(home.observe("ben", "Ana, you are wonderful. I think Mum is kind").id)
    for made in (
        brain.relate("cy", "friend", of="mum", audience=home),
        brain.avoid("work", around="ana", audience=home),
        brain.remember("The bins go out on Monday", audience=home),
        brain.user_model.record(UserSignal(person="ana", audience=home, quality=0.5)),
    ):
        brain.evidence(made.id)
        brain.retract(made.id)
    brain.correct_role(brain.relate("cy", "boss", of="mum", audience=home).id, "neighbour")
    brain.room("phone", ["ana2", "ben"]).observe("ana2", "Ben, this is my new number")
    brain.merge("ana", "ana2")
    brain.room("phone").observe("ana2", "Ben, I saw Cy today")
    brain.room("phone").leave("ana2")


def part(brain, clock):
    brain.unmerge("ana2")  # it looks at every tagline, for those that rest on the merge


def ask(brain, clock):
    """Requests. Forgetting reads every message, and finding recipients every open room."""
    honouring = copy(brain)
    honouring._runtime = replace(brain._runtime, config=Config(honour_requests=True))
    club, own = honouring.room("club", ["kit", "lou"]), honouring.room("dm-kit", ["kit"])
    honouring.relate("lou", "sister", of="kit", audience=club)
    chat(
        own, "kit: My locker code is 7093", "kit: I am selling the boat", "juno: Selling the boat!"
    )
    chat(own, "kit: Tell my sister that I am late", "kit: Forget my locker code")
    chat(own, "kit: Forget what I said about the boat", "kit: My locker code is 7093")
    own.edit(own.observe("kit", "Tell Lou that I am ill").id, "Tell Lou that I am well")
    chat(club, "kit: Between us, I am leaving", "lou: Oh no!")
    rent = club.observe("lou", "The rent is due on Friday")
    club.observe("kit", "The boiler is mended")
    honouring.tick()
    club.confide(rent.id)
    turn = own.prepare("kit", "Forget my locker code")
    turn.call("remember", {"text": "The boat is sold"})
    turn = own.prepare("kit", "My safe code is 5512. Forget my safe code 5512")
    turn.call("forget", {"what": "the safe"})
    honouring.room("lobby", ["kit"], partial=True)
    backlog.due(honouring._runtime, timedelta(days=1), own_only=True)
    club.observe_many(Message(speaker="lou", text=f"Line {n}") for n in range(51))
    club.join("max")
    club.observe("kit", "Juno, catch Max up")
    honouring.tick()
    for request in club.requests():
        honouring.retract(request.id)
    brain.room("twice", ["kit"]).observe("kit", ONCE_REFUSED)
    for _ in range(2):
        brain.tick()


def signal(brain, clock):
    dm = brain.room("dm")
    brain.personality.define({"openness": 0.5})
    brain.personality.record(PersonalitySignal(outcome="conflict"))
    brain.mood.record(MoodSignal(pleasure=-0.5))
    brain.mental_model.record(MentalSignal(person="ana", audience=dm, key="job", about="ben"))
    brain.inner_life.record(InnerLifeSignal(text="Ask about the job", audience=dm, motivation=1))
    brain.hygiene.pin("plan", room="home")
    brain.strategy.bound("formality", 0.2, 0.9)


def tend(brain, clock):
    dm = brain.room("dm")
    clock.advance(days=4)
    brain.pending()
    brain.reread()
    brain.status()
    brain.tick()
    brain.reflect()
    dm.observe("ana", "My sister Rosa is better")
    dm.observe("juno", brain.inner_life.tick(dm).message)
    idle = brain.room("idle", ["mum"])
    for text in ("It rained", "The post came", "The bus was late"):
        brain.inner_life.record(InnerLifeSignal(text=text, audience=idle, motivation=0.1))
    brain.inner_life.tick(idle)
    brain.merge("ana2", "ana")
    brain.strategy.reflect()
    brain.unmerge("ana")


def follow_up(brain, clock):
    """A worker's round in a brain that is up to date. Forgetting, which is off, weighs it all."""
    chat(brain.room("home"), "mum: I want a piano", "ben: Ana, the dog ate my shoes")
    brain.status()
    tick(replace(brain._runtime, config=Config()), 500)


def read(brain, clock):
    home = brain.room("home")
    home.context("ben", "Is my sister at the meeting?").explain()
    home.context("ana2", "Who is Cy?")  # who has not heard the room's past
    brain.room("dm").observe_many([Message(speaker="ana", text="ok")] * 14)
    brain.room("dm").context("ana", "And now?")  # late in a long conversation
    chat(home, "ben: Ana, you are selfish", "ben: Sorry, Ana", "ana: It's ok, Ben")
    home.context("mum")
    home.recall("the meeting")
    home.recall("", speaker="ben")
    home.recent()
    home.facts("ana")
    home.about("ana")
    home.who_knows("plan")
    assert home.members
    brain.strategy.subject_insights("ana")
    brain.mental_model.state("ana")
    brain.stance("ana", toward="mum")
    brain.kinship("mum", to="ben", present=["ana"])


def survey(brain, clock):
    brain.people()
    brain.rooms()
    brain.room("home").check("Ana is planning a party for Ben")  # against all that it has not heard
    brain.duplicates()
    brain.hygiene.reflections()
    brain.annotate()
    brain.to_networkx()
    for name, recipe in cookbook.recipes().items():
        brain.cypher(name, **{k: v for k, v in ARGUMENTS.items() if k in recipe.parameters})


def look(brain, clock):
    """The viewer, and Bloom's phrases."""
    client = viewing.client(brain, clock=clock)
    asked = {"room": "home", "centre": "ben", "person": "ana", "hours": 1, "text": "meeting"}
    for route in "brain listeners latest_room rings inferred person mood requests search".split():
        client.post(f"/api/{route}", json=asked).raise_for_status()
    line = {"text": "", "tag": "situation", "people": ["ana", "ben"]}
    client.post("/api/evidence", json=asked | {"present": ["ana"], "line": line}).raise_for_status()
    selected = brain.cypher(
        "MATCH (ana:Person {tenant: $tenant, agent: $agent, id: 'ana'})<-[:BETWEEN]-(dyad) "
        "MATCH (dyad)-[:BETWEEN]->({id: 'mum'}) "  # a long talk's hits vary by a fifth between runs
        "RETURN collect(elementId(dyad)) + max(elementId(ana)) AS nodes"
    )
    for file in (queries.ROOT / "bloom").iterdir():
        brain.cypher(
            queries.load(f"bloom/{file.stem}"), person="ana", topic="meeting", **selected[0]
        )


def keep(brain, clock):
    with TemporaryDirectory() as folder:
        path = Path(folder, "Club.txt")
        path.write_text("13/01/2026, 09:00 - ana: Hello\n13/01/2026, 09:01 - ben: Hi\n")
        own = write(Path(folder, "notes.json"), [{"id": "1", "speaker": "ana", "text": "Hello"}])
        band = {"name": "Band", "type": "private_group", "id": 9}
        group = write(Path(folder, "band.json"), band | {"messages": [telegram(1, "ana", 1, "Hi")]})
        for export in 2 * [Export(file, timezone="UTC") for file in (path, own, group)]:
            importer.store(brain, export, summarise(export.events()), {}, lambda _: None)
        brain.export(f"{folder}/ana.jsonl", person="ana")
        brain.person("may", "May")
        brain.room("far", ["kim"]).observe("kim", "See you in May")
        brain.erase("may")
        brain.erase("ana", all_agents=True)
        brain.room("home").observe("ben", "Where is everybody?")
        brain.erased(["ana"])
        brain.export(f"{folder}/all.jsonl")
        brain.for_agent("copy").restore(f"{folder}/all.jsonl")
        brain.for_agent("copy").delete_room("home", followers=True)
        brain.for_agent("copy").delete()


def upgrade(brain, clock):
    """The first release's archive is indexed again."""
    old = brain.for_agent(brain.agent, f"{brain.tenant}-released")
    old.restore(released.FOLDER / "archive.jsonl")
    reindexing.catch_up(old._runtime, 1_000)


LEGS = talk, correct, part, signal, tend, follow_up, read, ask, survey, look, keep, upgrade
WHOLE_BRAIN = part, tend, ask, survey, look, keep, upgrade
"""The legs to which nothing in their own brain is unrelated."""
