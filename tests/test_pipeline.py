"""How many statements the pipeline sends, a host's own perceiver, and the roles held in memory."""

import random
import re
from contextlib import contextmanager
from itertools import permutations

import neo4j
import pytest
from support import START, chat, found, minute, named, roles

from graphbrain import (
    EVERYONE,
    AffectFinding,
    FactFinding,
    InvalidInputError,
    Message,
    RoleFinding,
    StanceFinding,
    default_mapping,
    default_perceiver,
)
from graphbrain.audiences import knowledge
from graphbrain.audiences.audiences import PUBLIC
from graphbrain.perception.roles import kind_of
from graphbrain.social import kinship
from graphbrain.social.role_graph import RoleView


@contextmanager
def statements():
    sent = []

    def counting(run):
        def counted(tx, query, *arguments, **keywords):
            sent.append(query)
            return run(tx, query, *arguments, **keywords)

        return counted

    with pytest.MonkeyPatch.context() as patch:
        for kind in (neo4j.Session, neo4j.ManagedTransaction):
            patch.setattr(kind, "run", counting(kind.run))
        yield sent


@pytest.mark.parametrize(
    ("speaker", "text", "most"),
    [
        ("ana", "Dinner is at six", 2),
        ("ben", "Ana, actually it's at 7pm", 2),
        ("juno", "Noted", 2),
        ("ana", "My sister Mia is in town", 3),
        ("ana", "Ben is my brother", 3),
        ("ben", "Thanks, Mum", 3),
    ],
)
def test_observe_sends_two_statements_and_three_for_a_role(home, speaker, text, most):
    for _ in range(2):  # the room's first message, and a later one
        with statements() as sent:
            home.observe(speaker, text)
        assert len(sent) == most


def test_a_batch_of_a_hundred_with_ten_roles_sends_at_most_six(brain, home):
    names = "Ben Mia Leo Zoe Kit Eva Tom Ida Gus Uma".split()
    lines = [f"{names[n // 10]} is my cousin" if n % 10 == 5 else f"Line {n}" for n in range(100)]
    for _ in range(2):  # the second also saves the checkpoints of mood and personality
        with statements() as sent:
            home.observe_many(Message(speaker="ana", text=text) for text in lines)
        assert len(sent) <= 6
    assert len(home.about("ana").roles) == 10


def test_a_context_with_inferences_sends_three_statements(brain, home):
    chat(home, "ana: Ben is my brother", "ben: My son Leo starts school")
    chat(home, "ana: The meeting is at 3pm", "ben: The meeting moved to 5pm")
    brain.rate("ana", "ben", 0.9, audience=home)
    brain.rate("ben", "mum", -0.9, audience=home)
    home.join("kate", history=True)
    brain.tick()
    with statements() as sent:
        context = home.context("ana", "Did my brother take Leo to the meeting?")
    assert "Leo is probably Ana's nephew".lower() in str(found(context, "inference")).lower()
    assert len(sent) == 3


def french(utterance):
    yield from default_perceiver(utterance)
    if said := re.search(r"ma sœur (\w+)", utterance.text):
        yield RoleFinding(quote=said[0], person=said[1], role="sister", of="I")
    if said := re.search(r"j'adore (\w+)", utterance.text):
        yield StanceFinding(quote=said[0], toward=said[1], value=0.9)
        yield AffectFinding(valence=0.8, salience=0.7)
    if said := re.search(r"je veux un (\w+)", utterance.text):
        yield FactFinding(quote=said[0], kind="desire", key=said[1])


def test_a_hosts_perceiver_reads_messages_edits_and_notes(new_brain):
    brain = new_brain(perceiver=french)
    home = brain.room("home", ["ana", "ben"])
    home.observe("ana", "Voici ma sœur Mia, et je veux un chien", id="1")
    assert roles(brain, *named(brain, "Mia"), "ana", present=["ben"]) == ["sister"]
    assert roles(brain, *named(brain, "Mia"), "ana", present=["zed"]) == []
    assert brain.mental_model.project("ana").desires == {"ana.chien": True}

    assert home.edit("1", "Moi, j'adore Ben").valence == 0.8
    assert (named(brain, "Mia"), brain.stance("ana", toward="ben").value) == ([], 0.9)
    assert brain.remember("j'adore Paris", audience=home).salience == 0.7


def test_a_text_is_perceived_once_and_before_any_statement(new_brain):
    calls = []
    with statements() as sent:
        brain = new_brain(perceiver=lambda said: calls.append(len(sent)) or default_perceiver(said))
        home = brain.room("home", ["ana", "ben"])
        sent.clear()
        home.observe_many(Message(speaker="ana", text=t) for t in ("Ben is my brother", "Hi"))
    assert calls == [0, 0]


def test_a_perceiver_that_finds_nothing_switches_the_rules_off(new_brain):
    brain = new_brain(perceiver=lambda _: [])
    said = brain.room("home", ["ana", "ben"]).observe("ana", "I love my brother Ben. I want a dog")
    assert (said.valence, said.mentioned, roles(brain, "ben", "ana")) == (0, ("ben",), [])
    assert brain.mental_model.state("ana").desires == ()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (None, "must yield findings"),
        (["sister"], "gave a str"),
        ([FactFinding(quote="never said", key="dog")], "not in its text"),
        ([AffectFinding()] * 101, "100 findings"),
    ],
)
def test_a_bad_perceiver_is_refused_and_nothing_is_stored(new_brain, given, cause):
    room = new_brain(perceiver=lambda _: given).room("dm", ["ana"])
    with pytest.raises(InvalidInputError, match=cause):
        room.observe("ana", "I want a dog")
    assert room.recall("dog") == []


def test_a_mapping_that_rewrites_the_text_has_the_new_text_read(new_brain):
    english = {"text": "I want a dog"}
    brain = new_brain(mapping=lambda seen: default_mapping(seen.model_copy(update=english)))
    brain.room("dm", ["ana"]).observe("ana", "Je veux un chien")
    assert brain.mental_model.project("ana").desires == {"ana.dog": True}


@pytest.mark.parametrize("seed", range(4))
def test_roles_in_memory_agree_with_roles_in_cypher(brain, clock, seed):
    draw, people = random.Random(seed), [f"p{n}" for n in range(7)]
    words = "mother son sister husband aunt cousin grandfather boss colleague ex-wife".split()
    for n in range(12):
        a, b = draw.sample(people, 2)
        since, until = draw.choice(
            [(None, None)] * 4 + [(minute(-9), minute(-5)), (minute(99), None)]
        )
        audience = draw.choice([EVERYONE] * 4 + [["p0"]])
        clock.now = minute(n)
        brain.relate(a, draw.choice(words), of=b, audience=audience, since=since, until=until)

    def compare(tx):
        graph = knowledge.load(tx, [PUBLIC], (), people, with_chains=True).get().roles
        view = RoleView(graph, [PUBLIC.id], START)
        for person in people:
            stored = kinship.held(tx, [person], [PUBLIC.id], START)
            ties = (
                {(t.role.id, t.word, t.own_word) for t in each}
                for each in (stored, view.held(person))
            )
            assert next(ties) == next(ties)
        for a, b in permutations(people, 2):
            inferred = kinship.infer(tx, [a], b, [PUBLIC.id], START).get()
            kinds = {kind_of(k.role).name for each in inferred for k in each.candidates}
            assert view.inferred(a, b) == kinds

    brain._runtime.store.read(compare)


def test_a_batch_knows_the_roles_that_a_merged_id_stated_earlier_in_it(brain):
    home = brain.room("home", ["ana", "ben", "ben-phone"])
    brain.merge("ben", "ben-phone")
    lines = ("ben-phone", "My sister Mia is in town"), ("ben", "My sister is tired")
    said = home.observe_many(Message(speaker=speaker, text=text) for speaker, text in lines)
    assert [*said[1].mentioned] == named(brain, "Mia") != []


def test_a_context_that_follows_a_match_up_takes_three_statements(home):
    chat(home, "ana: We need broadband", "ben: Zipfibre is cheap", "ana: I'm allergic to kiwi")
    with statements() as sent:
        assert "Zipfibre" in home.context("ben", "Which broadband should Ana get?").prompt
    assert len(sent) == 3
