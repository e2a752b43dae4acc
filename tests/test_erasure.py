"""After `erase`, no property anywhere holds the person. A new kind of write joins `live`."""

from contextlib import suppress

import pytest
from scripted_llm import completion
from support import by_topic, chat, entities, minute, named, texts, ties

from graphbrain import (
    EVERYONE,
    Brain,
    Erasure,
    InnerLifeSignal,
    InvalidInputError,
    MentalSignal,
    Message,
    MoodSignal,
    OpenAIModel,
    PersonalitySignal,
    StrategySignal,
    UserSignal,
)
from graphbrain.memory import deletion, erasure
from graphbrain.memory.traces import Traces

TRACES = ("u-7781", "zq@mail", "zorbina", "quill", "zeebee", "xylophone", "marzipan")
HISTORY = [
    Message(speaker=speaker, text=text, id=str(n), at=minute(n - 100), to=to)
    for n, (speaker, text, to) in enumerate(
        [
            ("u-7781", "I love my xylophone, I am so happy!", []),
            ("u-7781", "The xylophone again. My brother Wolfram tunes it.", ["ana"]),
            ("ana", "Zorbina is my cousin", ["ben"]),
            ("ben", "Ana, ZEEBEE's recital was wonderful", []),
            ("ana", "Thank you, that is kind", ["u-7781"]),
            ("ben", "Dinner is at seven", ["ana"]),
            ("juno", "Write to zq@mail for tickets", []),
        ]
    )
]


def describing(lines):
    if "earlier" in lines[0]:
        return completion({"summary": "Talks with Zorbina"})
    last = {"message": len(lines), "quote": lines[-1]["text"]}
    everything = " ".join(f"{m['speaker']} {m['text']}" for m in lines)[:190]
    fact = last | {"text": everything, "key": "talk", "subject": lines[0]["speaker"]}
    return completion(
        {
            "taglines": [last | {"person": lines[-1]["speaker"], "tagline": everything}],
            "facts": [
                fact,
                fact | {"subject": "chat", "topic": everything[:60], "also": [-1, 1], "revises": 1},
            ],
            "roles": [
                {"message": line["message"], "quote": line["text"], "role": "aunt", "of": "I"}
                for line in lines
                if "xylophone" in line["text"]
            ],
        }
    )


def live(brain):
    brain.person("u-7781", "Zorbina Quill", aliases=["Zeebee"])
    home = brain.room("home", ["ana", "ben", "u-7781"])
    home.observe_many(HISTORY)
    dm = brain.room("dm", ["zq@mail"])
    chat(dm, "zq@mail: I crave marzipan", "juno: Marzipan it is")
    brain.room("thread", dm).observe("juno", "More marzipan")
    brain.merge("u-7781", "zq@mail")
    brain.room("far", ["kim"]).observe("kim", "Who is this Zorbina anyway?")
    home.observe(
        "ana", "The key is under the mat", id="whisper", heard_by=["ben", "u-7781"], to=["ben"]
    )
    brain.relate("u-7781", "friend", of="ben", audience=EVERYONE)
    brain.relate("ana", "sister", of="ben", audience=["ana", "ben", "u-7781"])
    brain.rate("ana", "zq@mail", 0.9, audience=home)
    brain.avoid("xylophones", around="u-7781", audience=home)
    brain.avoid("Zeebee's debts", around="ben", audience=home)
    brain.remember("Zorbina is left-handed", audience=EVERYONE)
    brain.remember("Likes marzipan", audience=["zq@mail"])
    signal_about_them(brain, home)
    brain.tick()
    brain.reflect()
    return home


def signal_about_them(brain, home):
    us, hers = ["ana", "ben", "u-7781"], {"person": "zq@mail", "audience": home}
    for signal in (
        MentalSignal(**hers, kind="desire", key="marzipan"),
        MentalSignal(person="ana", audience=us, about="u-7781", key="owns", value="xylophone"),
        MentalSignal(person="ben", audience=home, subject="the cake", key="baker", value="Zorbina"),
        MentalSignal(person="ben", audience=["zq@mail"], subject="marzipan", key="tasty"),
        MentalSignal(person="ben", audience=us, subject="the oven", key="hot"),
    ):
        brain.mental_model.record(signal)
    brain.user_model.record(UserSignal(**hers, text="Marzipan!", topics=["xylophones"]))
    brain.user_model.record(UserSignal(person="ana", audience=us, topics=["Zeebee"]))
    brain.user_model.record(UserSignal(person="ana", audience=us, topics=["chess"]))
    brain.mood.record(MoodSignal(pleasure=0.5, cause="Zorbina's praise"))
    brain.personality.record(PersonalitySignal(outcome="warmth", cause="a song from Zeebee"))
    brain.inner_life.record(InnerLifeSignal(audience=home, text="Zorbina's parcel has come"))
    brain.strategy.record(StrategySignal(**hers, verbosity=1, responded=True))


def traces(brain):
    rows = brain.cypher(
        """MATCH (n {tenant: $tenant}) RETURN properties(n) AS all
        UNION MATCH ({tenant: $tenant})-[edge]->() RETURN properties(edge) AS all"""
    )
    return [row for row in rows if any(trace in repr(row).casefold() for trace in TRACES)]


def test_no_property_holds_their_id_names_or_words(new_brain, endpoint, driver):
    endpoint.answer = describing
    llm = OpenAIModel("any", base_url=endpoint.url)
    brain = new_brain(llm=llm, embedder=by_topic, synthesis_signals=1)
    home = live(brain)
    assert traces(brain)
    assert brain.erase("zq@mail") == Erasure(brains=1, messages=11, rooms=2, roles=5)
    brain.tick()
    assert traces(brain) == []
    assert [p.id for p in brain.people()] == ["ana", "ben", "juno", "kim"]
    assert [room.id for room in brain.rooms()] == ["far", "home"]
    assert {p: (t.interactions, t.roles) for p, t in ties(brain, "ana").items()} == {
        "ben": (2, ("sibling",))
    }
    assert home.who_knows("whisper") == set(home.members) == {"ana", "ben"}
    by_words = Brain(driver, agent=brain.agent, tenant=brain.tenant).room("home")
    assert by_words.recall("mat")[0].text == "The key is under the mat"
    assert home.about("ana").profile.topics == ("chess",)
    assert [b.key for b in home.about("ben").mind.beliefs if b.subject == "the oven"] == ["hot"]
    assert brain.erase("u-7781") == Erasure()


def test_summaries_and_reflections_of_their_words_go_too(new_brain, clock):
    brain = new_brain(consolidate_after=60, forget_after=0)
    room = brain.room("r", ["ana", "zorbina"])
    for what in ["tuning"] * 3 + ["oil and wax", "a case for travel", "longer legs"]:
        room.observe("zorbina", f"The xylophone needs {what}")
        clock.advance(days=1)
    brain.reflect()
    assert brain.tick().forgotten == 3
    assert brain.hygiene.reflections()
    brain.erase("zorbina")
    assert traces(brain) == []


def test_sending_the_old_messages_again_brings_nothing_back(brain):
    home = live(brain)
    brain.erase("u-7781")
    home.observe_many(HISTORY)
    home.observe_many(m.model_copy(update={"id": f"other-{m.id}"}) for m in HISTORY)
    assert traces(brain) == []
    assert brain.erased(["ana", "u-7781", "zq@mail"]) == {"u-7781", "zq@mail"}


def test_they_may_come_back_as_a_stranger_to_the_past(brain, clock):
    home = live(brain)
    brain.erase("u-7781")
    clock.advance(minutes=1)
    dm = brain.room("dm", ["u-7781"])
    home.observe("ana", "A new key", heard_by=["ben", "u-7781"], to=["ben"])
    assert texts(dm.recall("key dinner")) == ["A new key"]


def test_a_seat_keeps_a_room_as_guarded_until_its_members_are_set(brain):
    home = brain.room("home", ["ana", "kate"])
    brain.room("dm", ["ana"]).observe("ana", "The safe code is 4711")
    brain.erase("kate")
    home.observe("ana", "hello")
    assert (home.recall("safe"), entities(home.context("ana")), brain.circle("ana")) == ([], {}, [])
    brain.room("home", ["ana"])
    assert len(home.recall("safe")) == 1


def test_a_namesake_and_an_ordinary_word_are_spared(brain):
    for id, name in (("w1", "Will"), ("s1", "Sam Ito"), ("s2", "Sam Roy")):
        brain.person(id, name)
    room = brain.room("r", ["ana", "w1", "s1", "s2"])
    chat(
        room,
        "ana: I will cook",
        "ana: I told Will to cook",
        "ana: Sam Roy can cook",
        "ana: Sam can cook",
        "s2: I am Sam and I cook",
    )
    for person in ("w1", "s1"):
        brain.erase(person)
    assert sorted(texts(room.recall("cook"))) == [
        "I am Sam and I cook",
        "I will cook",
        "Sam Roy can cook",
    ]


@pytest.mark.parametrize("step", ["_unlink", "_finish"])
def test_a_tick_finishes_an_erasure_that_was_interrupted(brain, monkeypatch, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    live(brain)
    with monkeypatch.context() as patch:
        patch.setattr(erasure, step, interrupt)
        with pytest.raises(KeyboardInterrupt):
            brain.erase("u-7781")
    brain.tick()
    assert (traces(brain), named(brain, "Wolfram")) == ([], [])


def test_an_erasure_may_be_interrupted_after_any_transaction(brain, monkeypatch):
    home = live(brain)
    for n in range(5):
        home.observe("ana", f"Ben, spare key {n}", heard_by=["ben", "u-7781"], to=["ben"])
    monkeypatch.setattr(deletion, "AT_ONCE", 3)
    finish = erasure._finish

    def stop_each_time(subject, tx):
        monkeypatch.setattr(erasure, "_finish", lambda *_: 1 / 0)
        return finish(subject, tx)

    for attempt in range(30):
        monkeypatch.setattr(erasure, "_finish", stop_each_time)
        with suppress(ZeroDivisionError):
            brain.erase("u-7781")
            break
        if attempt == 2:  # a write to an audience that is half way to its new id
            home.observe("ana", "Ben, the last key", heard_by=["ben", "u-7781"], at=minute(9))
    assert 2 < attempt < 29
    assert traces(brain) == []
    assert len(brain.room("two", ["ana", "ben"]).recall("key")) == len(home.recall("key")) == 7
    assert ties(brain, "ana")["ben"].interactions == 2 + 5 + 1
    orphans = """MATCH (n {tenant: $tenant}) WHERE n.audience IS NOT NULL
        AND NOT EXISTS { (:Audience {tenant: $tenant, id: n.audience}) } RETURN n.id"""
    assert brain.cypher(orphans) == []


def test_a_tick_in_flight_cannot_write_them_back(new_brain, endpoint):
    brain = new_brain(llm=OpenAIModel("any", base_url=endpoint.url))
    chat(brain.room("r", ["ana", "zorbina"]), "zorbina: Marzipan!", "ana: Good idea")
    endpoint.answer = lambda lines: brain.erase("zorbina") and describing(lines)
    brain.tick()
    assert (traces(brain), brain.status().backlog) == ([], 0)


def test_all_agents_of_a_tenant_forget_on_request(brain, new_brain):
    brains = [brain, brain.for_agent("max"), brain.for_agent("bo"), new_brain()]
    for each in brains:
        each.person("zorbina")
    assert brain.erase("zorbina").brains == 1
    assert brain.erase("zorbina", all_agents=True).brains == 2
    assert [bool(named(each, "zorbina")) for each in brains] == [False, False, False, True]
    with pytest.raises(InvalidInputError, match="agent"):
        brain.erase("juno")


@pytest.mark.parametrize(
    ("text", "goes"),
    [
        ("write to kowalski@example.com", True),
        ("see https://example.com/player1", True),
        ("#AnaKowalski won", True),
        ("Kowalski got fired", True),
        ("player12 has the key", False),
        ("Ana Lopez and Ben Kowalski are here", False),
    ],
)
def test_a_name_is_found_in_any_shape_but_not_inside_anothers(text, goes):
    own = [["player1"], ["ana", "kowalski"], ["ana"]]
    assert Traces(own, [["ana", "lopez"], ["ben", "kowalski"]]).are_in(text) == goes


def test_another_agent_that_only_heard_their_name_forgets_too(brain):
    brain.person("u-7781", "Zorbina")
    other = brain.for_agent("max")
    chat(other.room("r", ["ana"]), "ana: Zorbina has cancer", "ana: My sister Zorbina is ill")
    assert brain.erase("u-7781", all_agents=True) == Erasure(brains=2, messages=2)
    assert traces(brain) == []


def test_the_agents_words_to_them_go_and_so_does_a_room_of_the_erased(brain):
    room = brain.room("r", ["zorbina", "ben"])
    room.observe("juno", "Good luck with the marzipan", to=["zorbina"])
    room.observe("juno", "Psst, xylophone", id="w", heard_by=["zorbina"])
    room.share("w", "ben")
    note = {"text": "Zorbina is tall", "audience": EVERYONE, "at": minute(0)}
    brain.remember(**note)
    brain.erase("zorbina")
    brain.remember(**note)
    assert traces(brain) == []
    assert (brain.erase("ben").rooms, brain.rooms()) == (1, [])
