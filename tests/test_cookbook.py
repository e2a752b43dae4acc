"""The named queries, on the demo's story and a little more."""

import json
import re
from datetime import timedelta

import pytest
from conftest import RUN
from support import START, Clock, minute

from graphbrain import EVERYONE, Brain, Config, InvalidInputError
from graphbrain.cli.demo import tell_story
from graphbrain.graph import queries
from graphbrain.social import cookbook

SECRET = {"room": "siblings", "message": "1"}  # Sam and I have been dating since spring


@pytest.fixture(scope="module")
def brain(driver):
    config = Config(volume_weight=0.3, mention_weight=0.5)
    brain = Brain(driver, agent="juno", tenant=f"{RUN}-cookbook", config=config, clock=Clock())
    tell_story(brain, START)
    dm = brain.room("dm", members=["rosa"])
    dm.observe("rosa", "I have an interview on Thursday. I have an exam on Friday.")
    dm.observe("rosa", "I don't have an exam on Friday any more.")
    brain.person("di", "Di")
    club = brain.room("club", members=["cy", "di", "ed"])
    club.leave("ed", at=minute(1))
    club.observe("cy", "I saw Di at the lake", id="past", at=minute(2))
    club.join("flo", at=minute(3), history=True)
    club.join("gus", at=minute(4))
    club.share("past", "ben2")
    brain.merge("ben", "ben2")
    brain.room("square", public=True).observe("cy", "Hear ye", id="cry")
    brain.rate("cy", "di", -0.9, audience=EVERYONE)
    brain.rate("flo", "gus", -0.9, audience=EVERYONE, at=minute(1))
    brain.rate("flo", "gus", 0.9, audience=EVERYONE, at=minute(2))
    return brain


@pytest.fixture(scope="module")
def ask(brain):
    """Gives some columns of a named query's rows, with people's names for their ids."""
    names = {person.id: person.name for person in brain.people()}

    def named(value):
        return list(map(named, value)) if isinstance(value, list) else names.get(value, value)

    def ask(name, columns, /, **parameters):
        rows = brain.cypher(name, **parameters)
        return [tuple(named(row[column]) for column in columns.split()) for row in rows]

    ask.id = {name: id for id, name in names.items()}
    return ask


def test_people_are_listed_by_how_much_they_said(ask):
    assert ask("people", "name messages rooms", limit=2) == [
        ("Ben", 6, ["family", "siblings"]),
        ("Ana", 5, ["family", "siblings"]),
    ]


def test_the_network_holds_the_stated_roles(brain):
    rows = brain.cypher("network")
    roles = {(r["a"]["name"], r["tie"].get("role"), r["b"]["name"]) for r in rows}
    assert {("Ana", "sister", "Ben"), ("Leo", "son", "Ben")} <= roles


def test_a_transcript_ends_with_the_latest_message(ask):
    rows = ask("transcript", "message speaker", room="siblings", limit=2)
    assert rows == [("5", "Ben"), ("6", "Ana")]


def test_who_knows_says_why_each_may_hear(ask):
    assert ask("who_knows", "person how", room="club", message="past") == [
        ("Ben", "listed"),
        ("cy", "member"),
        ("Di", "member"),
        ("flo", "history"),
    ]


@pytest.mark.parametrize("place", [("siblings", "1"), ("club", "past"), ("square", "cry")])
def test_those_who_know_and_those_not_told_are_as_the_room_has_it(brain, place):
    (room, id), everybody = place, {p.id for p in brain.people() if not p.is_agent}
    knowing, untold = (
        {row["person"] for row in brain.cypher(name, room=room, message=id)}
        for name in ("who_knows", "not_told")
    )
    assert knowing == brain.room(room).who_knows(id)
    assert untold == everybody - knowing


def test_those_whom_a_secret_is_about_head_the_untold(ask):
    assert ask("not_told", "name mentioned", **SECRET)[0][1] is True
    assert ("Sam", True) in ask("not_told", "name mentioned", **SECRET)


def test_what_is_said_about_somebody_says_whether_they_may_hear_it(ask):
    assert ask("said_about", "room message may_hear", person=ask.id["Sam"]) == [
        ("siblings", "1", False),
        ("family", "5", False),
    ]
    assert ask("said_about", "message may_hear", person="di") == [("past", True)]


def test_strain_is_a_weeks_sharp_words_or_the_latest_rating(ask):
    columns = "a b sharp_remarks a_rates_b"
    assert ask("strained_dyads", columns) == [("Ana", "Ben", 3, None), ("cy", "Di", 0, -0.9)]
    assert ask("strained_dyads", "a b", now=START + timedelta(days=8)) == [("cy", "Di")]


def test_a_pair_drifts_after_sixty_silent_days(ask):
    assert ask("drifting", "a b", now=START + timedelta(days=59)) == []
    assert ask("drifting", "a b", now=START + timedelta(days=61)) == [("Ana", "Ben")]


def test_a_connection_spells_out_each_step(ask):
    rows = ask("connection", "people steps", person=ask.id["Leo"], other=ask.id["Sam"])
    assert [people for people, _ in rows] == [["Leo", "Ben", "Ana", "Sam"]]
    assert rows[0][1][:2] == ["Leo is son of Ben", "Ana is sister of Ben"]
    assert ask("connection", "people", person="ben", other="ben2") == []
    assert ask("connection", "people", person="ana", other="cy") == []


def test_the_siblings_bridge_a_partner_and_a_son_to_the_rest(ask):
    # Of the three pairs of each one's contacts, only the sibling and Rosa are tied.
    assert ask("bridges", "name contacts gaps") == [("Ana", 3, 2), ("Ben", 3, 2)]


def test_a_role_comes_with_its_evidence(ask):
    assert ask("roles", "who role of evidence", person=ask.id["Leo"]) == [
        ("Leo", "son", "Ben", ["My son Leo has football. The match is at ten."])
    ]


def test_a_beliefs_history_shows_the_match_moving(ask):
    assert ask("belief_history", "by key before value room", subject="Match") == [
        ("Ben", "time", None, "10:00", "family"),
        ("Ben", "time", "10:00", "13:00", "siblings"),
    ]


def test_plans_are_those_still_ahead_and_not_called_off(ask):
    thursday = START.replace(day=5, hour=17)
    assert ask("plans", "due person plan") == [(thursday, "Rosa", "interview")]
    assert ask("plans", "plan", now=thursday + timedelta(minutes=1)) == []


def test_the_siblings_talk_is_a_conflict(ask):
    assert ("siblings", "conflict", ["Ana", "Ben"]) in ask("situations", "room type people")


def test_circle_is_the_products_ranking_with_this_brains_settings(brain):
    ((ranked,),) = (row.values() for row in brain.cypher("circle", ego="ana"))
    fields = ("person", "closeness_score", "dunbar_layer", "valence", "trust_score")
    assert len(ranked) > 2
    assert [[row[f] for f in fields] for row in ranked] == [
        [getattr(tie, f) for f in fields] for tie in brain.circle("ana")
    ]


def test_kinship_and_stance_are_the_products_inferences(brain, ask):
    (row,) = brain.cypher("kinship", to="ana", people=[ask.id["Leo"]])
    assert row["chains"][0]["runs"] == ["SC"]  # a sibling's child
    (row,) = brain.cypher("stance", pairs=[["di", "cy"]])
    assert (row["back"], row["z"]) == (-1, 3 - 2)


@pytest.mark.parametrize("name", sorted(p.stem for p in queries.ROOT.glob("cookbook/*.cypher")))
def test_a_files_header_sets_its_parameters_to_their_defaults(brain, name):
    recipe = cookbook.find(name)
    (line,) = re.findall(r"(?m)^// :param (.*)$", recipe.source)
    given = brain.cypher(f"RETURN {line} AS given")[0]["given"]
    assert given.keys() == {"tenant", "agent", *recipe.parameters}
    defaults = cookbook.defaults(Config(), now=None)
    assert all(value == defaults.get(key, value) for key, value in given.items())


def test_the_command_and_the_docs_list_every_query(cli):
    listed = {row["name"]: row["needs"] for row in json.loads(cli("cypher", "--json")[1])}
    assert (listed["circle"], listed["who_knows"]) == ("ego", "room message")
    page = (queries.ROOT.parent / "docs/reference/cookbook.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"(?m)^\| `(\w+)` \|", page)) == list(listed)


def test_the_command_keeps_an_id_as_text_and_prints_a_circle_as_a_table(cli):
    out = cli("cypher", "who-knows", "--param", "room=siblings", "--param", "message=1", "--json")
    assert [row["person"] for row in json.loads(out[1])] == ["ana", "ben"]
    assert re.search(r"\b1 +ben +Ben ", cli("cypher", "circle", "--param", "ego=ana")[1])


def test_a_printed_query_runs_as_it_is_and_keeps_text_as_text(cli, brain):
    def paste(ego):
        head, body = cli("cypher", "circle", "--param", f"ego={ego}", "--print")[1].split("\n\n", 1)
        lines = re.findall(r"(?m)^:param (\w+) => (.*);$", head)
        (given,) = brain.cypher("RETURN " + ", ".join(f"{v} AS {name}" for name, v in lines))
        return given, brain.cypher(body, **given)[0]["circle"]

    assert paste("ana")[1][0]["person"] == "ben"
    odd = "a'\"\\ \x1b\n}; 😀 \\u0022"
    assert paste(odd)[0]["ego"] == odd


@pytest.mark.parametrize("name", cookbook.recipes())
def test_every_printed_query_gives_what_its_name_gives(cli, brain, name):
    """The `:param` lines are evaluated as Cypher, as in Browser, and the rest is run as it is."""
    values = SECRET | {
        "person": "ana",
        "ego": "ana",
        "to": "ana",
        "other": "ben",
        "now": "2026-03-02",
    }
    values |= {
        "subject": "match",
        "topic": "match",
        "people": ["ben"],
        "pairs": [["ana", "ben"]],
        "audiences": None,
    }
    given = {key: values[key] for key in values.keys() & cookbook.find(name).parameters}
    flags = [part for key in given for part in ("--param", f"{key}={json.dumps(given[key])}")]
    head, body = cli("cypher", name, *flags, "--print")[1].split("\n\n", 1)

    lines = [re.fullmatch(r":param (\w+) => (.*);", line).groups() for line in head.splitlines()]
    (bound,) = brain.cypher("RETURN " + ", ".join(f"{value} AS {key}" for key, value in lines))
    assert bound.keys() == set(re.findall(r"\$(\w+)", re.sub(r"(?m)^ *//.*", "", body)))
    assert body.startswith("// In Neo4j Browser, run the :param lines above by themselves")
    assert bound.get("audiences", ["*"]) == ["*"]
    assert brain.cypher(body, **bound) == brain.cypher(name, **bound)


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("who_know", {}, "no query named 'who_know'.* who_knows"),
        ("who_knows", {"room": "siblings"}, "needs a value for message"),
        ("people", {"limt": 1}, "no parameter 'limt': it takes limit"),
    ],
)
def test_a_mistake_is_named(brain, name, given, message):
    with pytest.raises(InvalidInputError, match=message):
        brain.cypher(name, **given)
