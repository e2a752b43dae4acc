import random
import re

import pytest
from support import entities, minute, roles, ties

from graphbrain import EVERYONE, InvalidInputError, NotFoundError

GRAPH = """
    MATCH (a {tenant: $tenant})-[edge]->(b) WHERE NOT a:Tagline
    RETURN a.id AS a, type(edge) AS type, b.id AS b, edge {.*, tenant: null, seq: null} AS edge"""


def graph(brain):
    edges = (repr(sorted((row | row.pop("edge")).items())) for row in brain.cypher(GRAPH))
    return sorted(re.sub(r":\d{15}'", "'", edge) for edge in edges)  # a signal's id holds `seq`


@pytest.fixture
def platforms(brain):
    brain.person("ana", "Ana")
    chat, mail = brain.room("chat", ["ana", "ben"]), brain.room("mail", ["a@x", "ben"])
    chat.observe("ana", "hello", to=["ben"], id="c")
    mail.observe("a@x", "My sister Mia says hello", to=["ben"], id="m")
    return chat, mail


def test_a_merged_person_has_heard_and_said_what_either_id_did(brain, platforms):
    chat, mail = platforms
    assert "Mia" not in entities(chat.context("ana"))
    assert brain.merge("ana", "a@x").merged == ("a@x",)
    assert "a@x" not in [person.id for person in brain.people()]
    assert ties(brain, "ben")["ana"].interactions == 2
    assert entities(chat.context("ana"))["Mia"]["role"] == "sister"
    assert mail.context("a@x").prompt.startswith('<social_world viewer="Ana" ')
    assert mail.who_knows("m") == {"ana", "ben"}
    assert brain.circle("a@x") == brain.circle("ana")


def test_unmerge_takes_back_what_the_other_id_had_heard(brain, platforms):
    chat, mail = platforms
    brain.merge("ana", "a@x")
    chat.observe("ana", "again", to=["ben"])
    mail.observe("a@x", "again", to=["ben"])
    brain.tick()
    assert brain.unmerge("a@x").merged == ()
    assert {p: t.interactions for p, t in ties(brain, "ben").items()} == {"ana": 2, "a@x": 2}
    assert "Mia" not in chat.context("ben").prompt


@pytest.mark.parametrize("seed", range(3))
def test_merging_and_unmerging_leaves_the_graph_as_if_never_merged(new_brain, seed):
    def play(brain, merging):
        rng, ids = random.Random(seed), ["a1", "a2", "a3", "ben", "cleo"]
        rooms = [brain.room("x", ids[:2] + ids[3:]), brain.room("y", ids[2:4])]
        for n in range(30):
            if merging and n in (5, 15):
                brain.merge(*(("a2", "a3") if n == 5 else ("a1", "a2")))
            a, b = rng.sample(ids, 2)
            room, act = rng.choice(rooms), rng.random()
            if act < 0.6:
                to, heard_by = rng.choice([[], [b]]), rng.choice([None, None, [b]])
                room.observe(a, "I love you", id=str(n), at=minute(n), to=to, heard_by=heard_by)
                if act < 0.15:
                    room.share(str(n), rng.choice(ids))
            elif act < 0.7:
                room.join(a, at=minute(n), history=True)
            elif act < 0.8:
                brain.relate(a, "friend", of=b, audience=[a])
            elif act < 0.9:
                brain.rate(a, b, 0.5, audience=room)
            else:
                brain.avoid("money", around=a, audience=[b])
        for other in ("a2", "a3") if merging else ():
            brain.unmerge(other)
        return graph(brain)

    assert play(new_brain(), True) == play(new_brain(), False)


def test_nobody_is_tied_to_themselves_and_each_pair_has_one_dyad(brain):
    room = brain.room("r", ["a1", "a2", "ben"])
    for a, b in (("a1", "a2"), ("a1", "ben"), ("a2", "ben")):
        room.observe(a, "hello", to=[b])
    brain.merge("a1", "a2")
    assert list(ties(brain, "a1")) == ["ben"]
    dyads = """MATCH (d:Dyad {tenant: $tenant})-[:BETWEEN]->(p) WITH d, p ORDER BY p.id
        RETURN d.id AS id, collect(p.id) AS pair"""
    assert [row["pair"] for row in brain.cypher(dyads)] == [["a1", "ben"]]


def test_somebody_may_leave_under_their_other_id(brain, platforms):
    _, mail = platforms
    brain.merge("ana", "a@x")
    mail.leave("ana")
    assert mail.members == ("ben",)


def test_a_person_known_from_talk_can_be_merged_with_their_account(brain, home):
    (mia,) = home.observe("ana", "My sister Mia will join us").mentioned
    brain.person("u7", "Mia Chen")
    assert [(d.a, d.b) for d in brain.duplicates()] == [(mia, "u7")]
    brain.merge("u7", mia)
    assert roles(brain, "u7", "ana") == ["sister"]
    assert home.observe("ben", "Is Mia coming?").mentioned == ("u7",)


def test_likely_duplicates_are_suggested_and_never_merged(brain):
    people = {"discord:kate": None, "kate@x.org": None, "1": "Jon Smith", "2": "John Smith"}
    people |= {"3": "Sam", "4": "Sam", "user17": None, "user18": None}
    for id, name in people.items():
        brain.person(id, name)
    brain.relate("3", "brother", of="4", audience=EVERYONE)
    assert [(d.a, d.b) for d in brain.duplicates()] == [("discord:kate", "kate@x.org"), ("1", "2")]
    assert len(brain.people()) == len(people) + 1


def test_a_bad_merge_is_refused_with_its_cause(brain, platforms):
    brain.merge("ana", "a@x")
    assert brain.merge("ana", "a@x").id == "ana"
    for error, cause, call in (
        (InvalidInputError, "two different", lambda: brain.merge("ana", "ana")),
        (InvalidInputError, "agent", lambda: brain.merge("juno", "ana")),
        (InvalidInputError, "already merged into 'ana'", lambda: brain.merge("ben", "a@x")),
        (NotFoundError, "no person 'zed'", lambda: brain.merge("ana", "zed")),
        (NotFoundError, "not merged", lambda: brain.unmerge("ben")),
    ):
        with pytest.raises(error, match=cause):
            call()


def test_unmerge_undoes_what_was_understood_with_the_others_knowledge(brain):
    own, eves = brain.room("a", ["ana"]), brain.room("e", ["eve"])
    own.observe("ana", "My sister Mia is in rehab")
    brain.merge("ana", "eve")
    eves.observe("eve", "I saw my sister today")
    eves.observe("eve", "My sister's husband Tom is nice")
    assert "Mia" in eves.context("eve").prompt
    brain.unmerge("eve")
    brain.tick()
    assert "Mia" not in eves.context("eve").prompt
    assert "Mia" in own.context("ana").prompt


def test_somebody_who_is_in_a_room_twice_leaves_under_both_ids(brain):
    room = brain.room("r", ["ana", "ben", "ben2"])
    brain.merge("ben", "ben2")
    room.leave("ben")
    assert room.members == ("ana",)
