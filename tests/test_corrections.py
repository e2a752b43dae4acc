"""Editing and retracting messages."""

import random

import pytest
from scripted_llm import completion
from support import chat, minute, named, roles, texts

from graphbrain import NotFoundError, OpenAIModel

TALLIES = """
    MATCH (:Person {tenant: $tenant})-[t:TALKS_TO|TALKS_ABOUT]->()
    RETURN t.id, t.count, t.last_at, t.warm, t.warm_at, coalesce(t.sharp_at, []),
      [x IN [t.warmth, t.charge, t.regard, t.salience] | round(x, 8)]
    ORDER BY t.id"""
DYADS = "MATCH (d:Dyad {tenant: $tenant}) RETURN d.id ORDER BY d.id"
LINES = ["I love you", "You idiot", "Where is Mum?", "ok"]


@pytest.mark.parametrize("seed", range(2))
def test_the_tallies_are_those_of_a_brain_that_only_ever_heard_the_result(new_brain, seed):
    rng, people = random.Random(seed), ["ana", "ben", "mum"]
    brains = new_brain(), new_brain()
    corrected, direct = (brain.room("home", people) for brain in brains)
    fates = []
    for n in range(24):
        (speaker, to), id = rng.sample(people, 2), str(n)
        first, final = rng.choice(LINES), rng.choice([*LINES, None, None])
        corrected.observe(speaker, first, id=id, to=[to], at=minute(900 * n))
        if final:
            direct.observe(speaker, final, id=id, to=[to], at=minute(900 * n))
        fates.append((id, final))
    for id, final in rng.sample(fates, len(fates)):
        corrected.edit(id, final) if final else corrected.retract(id)
    for query in (TALLIES, DYADS):
        assert brains[0].cypher(query) == brains[1].cypher(query) != []


def test_a_retracted_message_takes_its_role_person_tagline_and_situation_along(brain, home):
    home.observe("ana", "My sister Mia got engaged, I am so happy!", id="m")
    brain.tick()
    home.retract("m")
    brain.tick()
    assert (named(brain, "Mia"), home.recall("engaged"), brain.circle("ana")) == ([], [], [])
    assert brain.cypher("MATCH (n:Situation|Claim|Dyad {tenant: $tenant}) RETURN n") == []
    assert home.about("ana").current_status is None


def test_a_role_stays_while_another_message_states_it_and_an_ending_can_be_taken_back(brain, home):
    first, _, ending = chat(home, *["ana: My boyfriend Tom cooks"] * 2, "ana: I broke up with Tom")
    for message in (first, ending):
        home.retract(message.id)
    assert roles(brain, *named(brain, "Tom"), "ana") == ["boyfriend"]


def test_a_retracted_id_does_not_come_back(home):
    home.observe("ana", "oops", id="m")
    for _ in range(2):
        home.retract("m")
        assert home.observe("ana", "oops", id="m").text == ""
    assert home.recall("oops") == []
    for call in (lambda: home.retract("never"), lambda: home.edit("m", "again")):
        with pytest.raises(NotFoundError, match="has no message"):
            call()


def test_an_edit_is_read_afresh_and_keeps_its_place_and_listeners(brain, home):
    home.observe("ben", "Who is coming?")
    old = home.observe("ana", "My sister Mia is coming", id="m")
    home.share("m", "kate")
    home.join("zed")
    new = home.edit("m", "My cousin Zoe is coming")
    assert (new.at, new.addressed, new.mentioned) == (old.at, ("ben",), (*named(brain, "Zoe"),))
    assert home.who_knows("m") == {"ana", "ben", "mum", "kate"}
    assert (named(brain, "Mia"), roles(brain, *new.mentioned, "ana", present=["kate"])) == (
        [],
        ["cousin"],
    )
    dm = brain.room("dm", ["kate"])
    assert (texts(dm.recall("sister")), texts(dm.recall("cousin"))) == ([], [new.text])
    assert home.observe("ana", old.text, id="m") == new


@pytest.mark.parametrize("correct", [lambda r: r.retract("m"), lambda r: r.edit("m", "")])
def test_a_tick_in_flight_does_not_write_the_old_words_back(new_brain, endpoint, correct):
    brain = new_brain(llm=OpenAIModel("any", base_url=endpoint.url))
    room = brain.room("dm", ["ana"])
    room.observe("ana", "I hate mornings", id="m")
    item = {"message": 1, "quote": "hate mornings", "person": "ana", "tagline": "Hates mornings"}

    def meanwhile(_):
        correct(room)
        return completion({"taglines": [item]})

    endpoint.answer = meanwhile
    assert (brain.tick().extracted, room.about("ana").stable_tagline) == (0, None)
