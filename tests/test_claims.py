"""Roles that are read from messages, and the people whom they introduce."""

import pytest
from support import chat, entities, minute, named, roles

from graphbrain import EVERYONE


@pytest.fixture
def dm(brain):
    return brain.room("dm", members=["ana"])


def test_a_person_who_never_speaks_is_known_to_the_audience_alone(brain, home, dm):
    said = dm.observe("ana", "My sister Mia is visiting")
    (mia,) = named(brain, "Mia")
    assert said.mentioned == dm.observe("ana", "Mia lands at six").mentioned == (mia,)
    assert entities(dm.context("ana"))["Mia"]["role"] == "sister"
    assert home.observe("ben", "Is Mia a nice name?").mentioned == ()
    assert "Mia" not in home.context("ana", "What about Mia?").social_world


def test_a_role_points_to_the_words_that_it_came_from(brain, dm):
    dm.observe("ana", "Busy day. My sister Mia is visiting.", id="m1")
    assert brain.cypher(
        """MATCH (:Person {tenant: $tenant})-[role:RELATED]->()
        MATCH (claim:Claim {tenant: $tenant, edge: role.id})-[:EVIDENCE]->(m)
        RETURN claim.quote AS quote, m.message_id AS message"""
    ) == [{"quote": "My sister Mia is visiting.", "message": "m1"}]


def test_saying_it_again_adds_no_person_and_no_edge(brain, home, dm):
    for room in (dm, dm, home):
        room.observe("ana", "My sister Mia is visiting")
    assert len(named(brain, "Mia")) == 1
    query = "MATCH (:Person {tenant: $tenant})-[r:RELATED]->() RETURN count(r) AS n"
    assert brain.cypher(query) == [{"n": 2}]


@pytest.mark.parametrize(
    "text",
    [
        "Mia is not my sister",
        'He said "Mia is my sister"',
        "If Mia were my sister I would know",
        "Is Mia my sister?",
    ],
)
def test_what_is_not_asserted_creates_nobody(brain, dm, text):
    dm.observe("ana", text)
    assert named(brain, "Mia") == []


def test_the_agent_asserts_nothing(brain, dm):
    dm.observe("juno", "Mia is Ana's sister")
    assert named(brain, "Mia") == []


def test_mum_is_each_speakers_own(brain):
    brain.person("rosa", "Rosa", aliases=["Mum"])
    room = brain.room("friends", members=["ana", "tom"])
    chat(room, "ana: My mum Rosa is a nurse", "tom: My mother June is a pilot")
    by_ana, by_tom = chat(room, "ana: Mum called today", "tom: Mum called today")
    assert (by_ana.mentioned, by_tom.mentioned) == (("rosa",), tuple(named(brain, "June")))
    assert next(iter(entities(room.context("tom", "What should I buy my mum?")))) == "June"


def test_calling_for_mum_addresses_her_and_not_the_last_speaker(brain):
    room = brain.room("home", members=["ana", "ben", "rosa"])
    brain.relate("rosa", "mother", of="ana", audience=room)
    _, call = chat(room, "ben: I am at the shop", "ana: Mum, do we need bread?")
    assert call.addressed == ("rosa",)
    assert roles(brain, "ben", "ana") == []


def test_a_husband_who_says_mum_stays_a_husband(brain, home):
    brain.relate("ben", "husband", of="mum", audience=home)
    chat(home, "ben: Thanks, Mum.", "ana: Thanks, Mum.")
    assert (roles(brain, "mum", "ben"), roles(brain, "mum", "ana")) == (["wife"], ["mother"])


@pytest.mark.parametrize(
    "lines",
    [
        ("ana: My friend Sam is a vet", "ben: My friend Sam is a cook"),
        ("ana: My brother Sam is a vet", "ana: My boss Sam is away"),
    ],
)
def test_two_people_named_sam_stay_two(brain, home, lines):
    chat(home, *lines)
    assert len(named(brain, "Sam")) == 2
    assert home.observe("mum", "I saw Sam today").mentioned == ()


def test_a_statement_about_one_of_two_namesakes_is_about_neither(brain, home):
    for id in ("sam1", "sam2"):
        brain.person(id, "Sam")
    assert home.observe("ana", "Sam is my boss").mentioned == ()
    assert (len(named(brain, "Sam")), brain.circle("ana")) == (2, [])


def test_siblings_mean_the_same_sister(brain, home):
    chat(home, "ana: Ben is my brother", "ana: My sister Mia called", "ben: My sister Mia is ill")
    assert len(named(brain, "Mia")) == 1


def test_a_name_goes_to_somebody_whom_the_listeners_know(brain, home, dm):
    dm.observe("ana", "My brother Ben is late")
    assert (named(brain, "Ben"), roles(brain, "ben", "ana")) == ([], ["brother"])


def test_a_declared_gender_tells_namesakes_apart(brain, dm):
    brain.person("samantha", "Sam", gender="female")
    dm.observe("ana", "My brother Sam is late")
    assert (len(named(brain, "Sam")), roles(brain, "samantha", "ana")) == (2, [])


@pytest.mark.parametrize("ending", ["We broke up.", "I broke up with Tom", "Tom and I broke up"])
def test_a_break_up_ends_the_role_for_those_who_heard(brain, home, dm, ending):
    home.observe("ana", "My boyfriend Tom cooks well")
    dm.observe("ana", ending)
    (tom,) = named(brain, "Tom")
    assert roles(brain, tom, "ana", present=["ana"]) == ["ex-partner"]
    assert roles(brain, tom, "ana", present=["ana", "mum"]) == ["boyfriend"]


def test_we_broke_up_said_to_a_confidant_is_not_about_the_confidant(brain):
    pair = brain.room("pair", members=["ana", "ben"])
    chat(pair, "ana: My boyfriend Tom cooks well", "ana: Guess what.", "ana: We broke up.")
    (tom,) = named(brain, "Tom")
    assert (roles(brain, tom, "ana"), roles(brain, "ben", "ana")) == (["ex-partner"], [])


def test_we_broke_up_said_to_the_agent_is_not_about_the_agent(brain, dm):
    chat(dm, "ana: My boyfriend Tom cooks well", "juno: How are things?")
    dm.observe("ana", "We broke up.", to=["juno"])
    assert (roles(brain, *named(brain, "Tom"), "ana"), roles(brain, "juno", "ana")) == (
        ["ex-partner"],
        [],
    )


def test_a_role_can_simply_end(brain, dm):
    chat(dm, "ana: My boss Tom is away", "ana: Tom is no longer my boss")
    assert roles(brain, *named(brain, "Tom"), "ana") == []


def test_a_late_message_does_not_undo_a_newer_ending(brain, dm, clock):
    clock.advance(minutes=9)
    dm.observe("ana", "I broke up with Tom", at=minute(5))
    dm.observe("ana", "My boyfriend Tom cooks well", at=minute(1))
    assert roles(brain, *named(brain, "Tom"), "ana") == ["ex-partner"]


def test_sharing_or_opening_the_past_widens_a_role(brain, dm):
    dm.observe("ana", "My sister Mia is visiting", id="m1")
    (mia,) = named(brain, "Mia")
    dm.share("m1", "ben")
    dm.join("cleo", history=True)
    assert roles(brain, mia, "ana", present=["ana", "ben", "cleo"]) == ["sister"]
    assert roles(brain, mia, "ana", present=["dev"]) == []


def test_a_shared_role_does_not_reveal_whom_the_first_listeners_took_it_for(brain, dm):
    brain.relate("Mia Secret", "friend", of="zed", audience=dm)
    dm.observe("ana", "Mia is my boss", id="m1")
    assert roles(brain, "Mia Secret", "ana") == ["boss"]
    dm.share("m1", "ben")
    assert "Secret" not in brain.room("both", members=["ana", "ben"]).context("ana").prompt


def test_a_wrong_role_can_be_retracted(brain, dm):
    brain.relate("ben", "brother", of="ana", audience=EVERYONE)
    dm.observe("ana", "Ben is my boss", id="m1")
    brain.retract(dm.about("ben").roles[-1].id)
    dm.share("m1", "cleo")
    assert roles(brain, "ben", "ana") == ["brother"]


def test_talk_of_being_together_does_not_unmarry_a_couple(brain, dm):
    chat(dm, "ana: My husband Tom cooks", "ana: Tom and I have been together for years")
    assert roles(brain, *named(brain, "Tom"), "ana") == ["husband"]


def test_a_colleague_named_ma_is_nobodys_mother(brain):
    brain.room("team", members=["ana", "ma"]).observe("ana", "Thanks, Ma.")
    assert roles(brain, "ma", "ana") == []


@pytest.mark.parametrize("news", ["My husband Tom died this morning", "My husband passed away"])
def test_the_dead_are_not_shown_as_living(brain, dm, news):
    chat(dm, "ana: My husband Tom is ill", f"ana: {news}")
    assert dm.context("ana").situation.type == "support"
    dm.observe("ana", "My husband Tom loved the sea")
    assert entities(dm.context("ana"))["Tom"]["role"] == "late husband"


@pytest.mark.parametrize(
    "text",
    [
        "We split up at the station and met later",
        "Our partner Stripe needs the webhook",
        "My husband Tom died laughing",
        "What if my husband Tom died?",
    ],
)
def test_an_everyday_sentence_changes_no_role(brain, dm, text):
    chat(dm, "ana: My husband Tom is here", f"ana: {text}")
    assert [profile.roles for profile in brain.circle("ana")] == [("husband",)]


@pytest.mark.parametrize("history", ["open", "closed"])
def test_a_newcomer_who_may_hear_a_break_up_does_not_undo_it(brain, history):
    room = brain.room("club", members=["ana"], history=history)
    chat(room, "ana: My boyfriend Sam is here", "ana: We broke up")
    room.join("kate", history=True if history == "closed" else None)
    assert entities(room.context("ana"))["Sam"]["role"] == "ex-partner"
    assert roles(brain, *named(brain, "Sam"), "ana") == ["ex-partner"]
