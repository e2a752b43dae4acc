"""The cookbook's queries on facts, held against `Room.facts`, and what becomes of topics."""

from datetime import timedelta

import promises
import pytest
from conftest import RUN
from support import START, Clock, chat

from graphbrain import MentalSignal

ROOMS = {"home": ["ana", "ben", "mum"], "hush": ["ana", "mum"]}
TOPICS = "MATCH (t:Topic {tenant: $tenant}) RETURN t.name AS name"


@pytest.fixture(scope="module")
def story(driver):
    return promises.tell(promises.open_brain(driver, f"{RUN}-fact-queries"))


@pytest.fixture(scope="module")
def mixed(driver):
    """The story, and then what only the rules read, on a clock that a test may move."""
    clock = Clock()
    brain = promises.tell(promises.open_brain(driver, f"{RUN}-fact-queries-mixed", clock))
    home, hush = brain.room("home"), brain.room("hush")
    chat(home, "ben: The match is at ten", "ben: The match is on 20 April", "ana: I want a dog")
    chat(hush, "ana: The match moved to one")
    chat(home, "mum: The match is not at four", "ben: I'm at the cinema", "mum: I'm vegan")
    chat(home, "ana: I have an interview on Thursday", "ana: I have an exam on Friday")
    chat(hush, "ana: The interview is cancelled", "ana: The exam moved to Saturday")
    chat(home, "ben: I have the dentist on Tuesday", "ben: I have the dentist on Friday")
    chat(home, "ben: I'll book the table", "mum: I'll call the plumber tomorrow")
    chat(hush, "mum: I called the plumber")
    for value in ("2026-02-31", "soon", True):
        brain.mental_model.record(
            MentalSignal(person="ana", audience=home, subject="fair", key="day", value=value)
        )
    return brain, clock


@pytest.fixture
def own(driver, new_tenant):
    return promises.tell(promises.open_brain(driver, new_tenant()))


def column(rows, name):
    return [row[name] for row in rows]


def topics(brain):
    return set(column(brain.cypher(TOPICS), "name"))


def stored(brain):
    return str(brain.cypher("MATCH (n {tenant: $tenant}) RETURN n")).lower()


def test_a_person_leads_to_what_holds_of_them(story):
    def about(person, **given):
        rows = story.cypher("facts_about", person=person, **given)
        return {row["text"] or row["key"] for row in rows}

    cake, bike = "Ben will bake the party cake for Ana", "Mum will buy Ben a bike for the party"
    assert about("mum") == {"Mum wants a piano", bike}
    assert about("ben") == {cake, bike, "Ben does the billing", "sister sick"}
    assert about("ben", present=ROOMS["home"]) == about("ben") - {bike}
    assert about("ben", present=["ana", "stranger"]) == about("ben", present=[]) == set()


def test_a_topic_leads_to_where_it_stands_now(story):
    rows = story.cypher("facts_on", topic="Party", present=["ben"])
    assert [(row["text"], row["status"]) for row in rows] == [
        ("The party starts at seven", "current"),
        ("Ben will bake the party cake for Ana", "open"),
    ]
    assert story.cypher("facts_on", topic="art") == []


def test_open_promises_have_an_owner_a_creditor_and_a_date(story):
    rows = story.cypher("promises", present=["ben"])
    assert [(row["owner"], row["owed_to"], row["due"], row["promise"]) for row in rows] == [
        ("ben", "ana", START.replace(day=7, hour=17), "Ben will bake the party cake for Ana"),
        ("ben", None, None, "Ben does the billing"),
    ]


@pytest.mark.parametrize("days", [0, 1, 6, 40, 400])
@pytest.mark.parametrize("room", ROOMS)
def test_the_queries_agree_with_the_room(mixed, room, days):
    brain, clock = mixed
    clock.now = START + timedelta(days=days, hours=1)

    def listed(about=None, **given):
        facts = brain.room(room).facts(about, **given)
        return [f for f in facts if f.status not in ("done", "dropped")]

    def queried(name, **given):
        rows = brain.cypher(name, present=ROOMS[room], **given)
        return {(row["id"], row.get("status", "open"), row["due"]) for row in rows}

    def brief(facts):
        return {(fact.id, fact.status, fact.due) for fact in facts}

    for person in ROOMS["home"]:
        assert queried("facts_about", person=person) == brief(listed(person)), person
    for topic in ("party", "match", "fair"):
        expected = brief(fact for fact in listed() if topic in fact.topics)
        assert queried("facts_on", topic=topic) == expected, topic
    assert queried("promises") == brief(listed(kind="promise")) != set()


def test_a_topic_goes_with_its_last_fact(own):
    own.room("home").observe("ben", "The concert is at 8pm", id="concert")
    assert {"concert", "party"} <= topics(own)
    own.room("home").retract("concert")
    own.room("hush").retract("A bike for Ben, hush")
    assert {"concert", "party"} & topics(own) == {"party"}


def test_retracting_a_fact_does_not_bring_back_the_rules_reading_of_it(own):
    (allergy,) = own.room("home").facts("nuts")
    own.retract(allergy.id)
    assert own.room("home").facts("nuts") == []


def test_erasure_leaves_no_topic_that_names_the_person(own):
    signal = MentalSignal(person="mum", audience=["mum"], subject="Ana's wedding", key="soon")
    own.mental_model.record(signal)
    assert "ana's wedding" in topics(own)
    own.erase("ana")
    assert [name for name in topics(own) if "ana" in name] == []


def test_a_relatives_name_goes_with_the_message_that_gave_it(own):
    assert own.cypher("MATCH (n:Name {tenant: $tenant})-[:EVIDENCE]->() RETURN n")
    own.room("home").retract("My sister Rosa is better")
    assert "Ben's sister" in {person.name for person in own.people()}
    assert "rosa" not in stored(own)


def test_erasing_whoever_named_a_relative_leaves_neither_name(own):
    own.erase("ben")
    assert [name for name in ("rosa", "ben's") if name in stored(own)] == []


def test_an_archive_keeps_topics_and_what_replaces_what(story, new_brain, tmp_path):
    edges = """MATCH (a {tenant: $tenant})-[edge:ABOUT|REPLACES|REVISES]->(b)
    RETURN type(edge) AS type, a.id AS a, b.id AS b, edge.how AS how ORDER BY type, a, b, how"""
    story.export(tmp_path / "brain.jsonl")
    (copy := new_brain()).restore(tmp_path / "brain.jsonl")
    assert set(column(story.cypher(edges), "type")) == {"ABOUT", "REPLACES", "REVISES"}
    assert copy.cypher(edges) == story.cypher(edges)
    assert copy.room("home").facts("party") == story.room("home").facts("party")


def test_a_pair_is_strained_until_an_apology_is_accepted(brain, home, clock):
    def strained_after(*lines):
        for line in lines:
            clock.advance(minutes=1)
            chat(home, line)
        return [(row["a"], row["b"]) for row in brain.cypher("strained_dyads")]

    quarrel = "ben: Ana, you are selfish", "ana: Ben, you are useless"
    assert strained_after(*quarrel, "ben: Sorry, Ana") == [("ana", "ben")]
    assert strained_after("ana: It's ok, Ben") == []
    assert strained_after(*quarrel) == [("ana", "ben")]
