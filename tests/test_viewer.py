"""The viewer's routes, and the command that serves them."""

import io
import json

import pytest
import viewing
from support import chat

from graphbrain import InvalidInputError
from graphbrain.cli import view
from graphbrain.cli.demo import QUESTION
from graphbrain.viewer import rings, routes
from graphbrain.viewer.visibility import Sight

FILTERED = "rings inferred person prompt topics promises".split()
ROUTES = [
    *FILTERED,
    *"brain listeners latest_room mood requests duplicates search evidence".split(),
]
EDITS = [f"edit/{action}" for action in "retract correct relate merge unmerge".split()]
ANYTHING = {"room": "family", "centre": "ana", "person": "ben", "speaker": "ana", "hours": 1}
ANYTHING |= {
    "text": "",
    "keep": "ana",
    "other": "ben",
    "role": "boss",
    "of": "ana",
    "known_to": None,
}


@pytest.fixture(scope="module")
def story(driver):
    return viewing.story(driver, "viewer-routes")


@pytest.fixture
def client(story):
    return viewing.client(story)


@pytest.fixture
def ask(client):
    def ask(route, **body):
        response = client.post(f"/api/{route}", json=body)
        assert response.status_code == 200, response.text
        return response.json()

    return ask


def stored(brain):
    return brain.cypher("MATCH (b:Brain {tenant: $tenant, agent: $agent, id: 'brain'}) RETURN b")


def test_the_lists_here_name_every_route(story):
    served = (routes.reads(story, None, may_edit=True), routes.edits(story))
    assert {r.path for router in served for r in router.routes} == {
        f"/api/{r}" for r in ROUTES + EDITS
    }


def test_without_the_token_there_is_no_data_and_no_change(story):
    client, before = viewing.client(story, edit=True), stored(story)
    for route in ROUTES + EDITS:
        for authorization in ("", "Bearer wrong"):
            reply = client.post(
                f"/api/{route}", json=ANYTHING, headers={"Authorization": authorization}
            )
            assert reply.status_code == 401
    assert stored(story) == before
    shell = client.get("/", headers={"Authorization": ""})
    assert shell.status_code == 200
    assert "default-src 'none'" in shell.headers["Content-Security-Policy"]


def test_another_site_is_refused_even_with_the_token(client):
    for header in ({"Host": "other.example"}, {"Origin": "http://other.example"}):
        assert client.post("/api/brain", headers=header).status_code == 403


def test_bad_input_is_explained(client):
    def send(route, **body):
        headers = {"Content-Type": "application/json"}
        return client.post(f"/api/{route}", content=json.dumps(body), headers=headers)

    assert send("rings", centre="ana", present="ben").status_code == 422
    assert send("rings", centre="ana", present=["juno"]).status_code == 422
    assert send("person", centre="ana", person="\ud800").status_code == 422
    assert send("search", text="\ud800").status_code == 422
    assert send("evidence", ids=["gone"]).status_code == 404
    assert "attic" in send("listeners", room="attic").text


def test_without_edit_no_route_changes_anything(ask, client, story):
    before, (role, *_) = stored(story), story.about("ben").roles
    for route in ROUTES:
        ask(route, **ANYTHING, ids=[role.id])
    for route in EDITS:
        refusal = client.post(f"/api/{route}", json=ANYTHING | {"id": role.id})
        assert (refusal.status_code, "--edit" in refusal.text) == (403, True)
    assert stored(story) == before


def test_every_line_of_a_prompt_opens_its_evidence(ask):
    asked = {"room": "siblings", "present": ["ana", "ben"]}
    shown = {}
    for line in ask("prompt", speaker="ana", text=QUESTION, **asked)["lines"]:
        talks = (talk for card in ask("evidence", line=line, **asked) for talk in card["talks"])
        cited = [said["text"] for t in talks for said in t["lines"] if said["id"] == t["id"]]
        assert cited, line
        shown[line["tag"]] = shown.get(line["tag"], []) + cited
    assert "I'm sick of your secrets." in shown["dyad"]
    assert "My son Leo has football. The match is at ten." in shown["inference"]
    assert "Yes, shut up, Juno." in shown["mood"]
    assert shown.keys() >= {"situation", "guidance", "entity", "memory"}


def test_a_message_comes_in_the_talk_around_it_without_other_whispers(brain, home):
    said = [home.observe("ana", f"line {n}") for n in range(4)]
    home.observe("ana", "whisper", heard_by=["ben"])
    home.join("kate")
    chat(home, "kate: line 4", "kate: line 5", "kate: line 6")
    body = {"messages": [{"room": "home", "id": said[3].id}]}
    ((talk,),) = (c["talks"] for c in viewing.client(brain).post("/api/evidence", json=body).json())
    assert [line["text"] for line in talk["lines"]] == [f"line {n}" for n in range(1, 6)]
    assert talk["heard_by"] == {"some": ["ana", "ben", "mum"], "total": 3}


def test_search_finds_the_latest_messages_with_all_the_words(ask):
    assert [line["text"] for line in ask("search", text="MATCH leo")] == [
        "The match moved to one, so Leo will be late.",
        "My son Leo has football. The match is at ten.",
    ]
    assert ask("search", text=" ") == ask("search", text=".* OR '") == []


def test_what_rosa_did_not_hear_is_in_no_reply_while_she_is_present(ask):
    def replies(*present):
        asked = ANYTHING | {"present": present, "text": "When is the concert?"}
        return json.dumps([ask(route, **asked) for route in FILTERED])

    private, overheard = replies("ana", "ben"), replies("ana", "ben", "rosa")
    for secret in ("8pm", "20:00", "partner", "strained"):
        assert secret in private
        assert secret not in overheard


def test_a_public_room_draws_only_what_is_public(ask):
    drawn = ask("rings", centre="ana", present=["ana"], room="square")
    assert [tie["person"] for tie in drawn["ties"]] == ["eve"]


def test_an_erased_member_still_holds_a_rooms_prompt_back(ask, story):
    present = ask("listeners", room="old")["listeners"]
    shown = ask("prompt", speaker="ana", text=QUESTION, present=present, room="old")
    assert shown["prompt"] == story.room("old").context("ana", QUESTION).prompt


def test_a_crowded_ring_is_capped_but_counted(brain, clock, monkeypatch):
    monkeypatch.setattr(rings, "MOST_PER_RING", 2)
    guests = [f"guest-{n}" for n in range(8)]
    brain.room("hall", members=["ana", *guests]).observe("ana", "Hello", to=guests)
    drawn = rings.rings(Sight(brain, [], None, clock()), "ana")
    assert drawn["sizes"] == [5, 3, 0, 0, 0]
    assert [tie["rank"] for tie in drawn["ties"]] == [1, 2, 6, 7]


def test_ties_and_guesses_among_others_keep_to_the_audience(brain, home, clock):
    for friend in ("ben", "cy", "di", "ed"):
        brain.rate("ana", friend, 0.9, audience=home)
        brain.rate(friend, "tom", -0.9, audience=["ana", "ben"])
    brain.relate("cy", "wife", of="di", audience=["ana", "ben"])

    private, overheard = (
        Sight(brain, ["ben"], None, clock()),
        Sight(brain, ["ben", "mum"], None, clock()),
    )
    assert rings.rings(private, "ana")["links"] == [{"a": "cy", "b": "di", "valence": 0}]
    assert [(g["person"], g["valence"] < 0) for g in rings.inferred(private, "ana")] == [
        ("tom", True)
    ]
    assert rings.rings(overheard, "ana")["links"] == []
    assert rings.inferred(overheard, "ana") == []


def test_an_unknown_person_is_named_before_anything_is_served(cli, home):
    code, _, err = cli("view", "zed", "--no-browser")
    assert code == 1
    assert "has no person 'zed'" in err


def test_with_no_agent_or_tenant_the_brains_that_exist_are_offered(brain, new_tenant, monkeypatch):
    agent, tenants = f"{brain.tenant}-agent", sorted(new_tenant() for _ in range(2))[::-1]
    default = brain.for_agent(agent, "default")
    assert view._choose(default, agent, None) is default
    brain.for_agent(agent, tenants[0]).person("ana")
    assert view._choose(default, agent, None).tenant == tenants[0]
    brain.for_agent(agent, tenants[1]).person("ana")
    with pytest.raises(InvalidInputError, match=f"--agent {agent} --tenant {tenants[1]}"):
        view._choose(default, agent, None)
    monkeypatch.setattr("sys.stdin", typed := io.StringIO("7\n2\n"))
    monkeypatch.setattr(typed, "isatty", lambda: True)
    assert view._choose(default, agent, None).tenant == tenants[1]
