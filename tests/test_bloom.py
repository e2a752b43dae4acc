"""The Bloom perspective, held against a live graph, and the properties that it styles by."""

import json
import re
from collections import defaultdict

import neo4j
import promises
import pytest
from conftest import RUN
from support import START, Clock, by_topic

from graphbrain import EVERYONE, Brain
from graphbrain.cli.demo import QUESTION, tell_story
from graphbrain.cli.perspective import perspective

PERSPECTIVE = json.loads(json.dumps(perspective()))
CATEGORIES = {category["name"]: category for category in PERSPECTIVE["categories"]}
EDGES = {edge["name"]: edge for edge in PERSPECTIVE["relationshipTypes"]}
TYPES = {str: "string", int: "bigint", float: "number", bool: "boolean", list: "array"}
SHOWN = """MATCH (a:Person {tenant: $tenant, id: $a})<-[:BETWEEN]-(d)-[:BETWEEN]->({id: $b})
RETURN d {.closeness, .layer, .valence, .status} AS shown"""


@pytest.fixture(scope="module")
def story(driver):
    brain = Brain(driver, agent="juno", tenant=f"{RUN}-bloom", embedder=by_topic, clock=Clock())
    family, _ = tell_story(brain, START)
    family.observe("rosa", "I want a dog. I have an interview on Thursday.")
    brain.rate("rosa", "ben", 0.8, audience=family)
    brain.avoid("exams", around="ana", audience=family)
    family.observe("ana", "Between us, I dislike football")
    brain.annotate()
    return brain


@pytest.fixture(scope="module")
def read(driver):
    return promises.tell(promises.open_brain(driver, f"{RUN}-bloom-facts"))


@pytest.fixture(scope="module")
def schema(driver, story, read):
    """Bloom's name for the types of each property, by category and by edge type."""
    found = defaultdict(lambda: defaultdict(set))
    query = "MATCH (n) WHERE n.tenant IN $tenants OPTIONAL MATCH (n)-[r]->() RETURN n, r"
    for node, edge in driver.execute_query(query, tenants=[story.tenant, read.tenant]).records:
        category = next((name for name in CATEGORIES if name in node.labels), None)
        for name, entity in ((category, node), (edge is not None and edge.type, edge)):
            if name:
                keys = found[name]
                for key, value in entity.items():
                    keys[key].add(TYPES.get(type(value), type(value).__name__))
    return found


def shown(brain, a, b):
    return brain.cypher(SHOWN, a=a, b=b)[0]["shown"]


def test_every_stored_property_of_a_category_is_listed_with_its_type(schema):
    assert CATEGORIES.keys() - schema.keys() <= {"Reflection"}
    for name in CATEGORIES.keys() & schema.keys():
        listed = {p["name"]: {p["dataType"]} for p in CATEGORIES[name]["properties"]}
        stored = {key: types for key, types in schema[name].items() if key != "value"}
        assert stored == {key: listed.get(key) for key in stored}, name


def test_every_edge_type_is_listed_and_its_properties_have_their_types(schema):
    assert schema.keys() - CATEGORIES.keys() <= EDGES.keys()
    assert set(PERSPECTIVE["hiddenRelationshipTypes"]) < EDGES.keys()
    for name, edge in EDGES.items():
        for p in edge["properties"]:
            assert schema.get(name, {}).get(p["propertyKey"], {p["dataType"]}) == {p["dataType"]}


def test_captions_and_styles_rest_on_what_is_stored(schema):
    styled = set()
    for name, look in (CATEGORIES | EDGES).items():
        for rule in look["styleRules"]:
            key, _, type = rule["basedOn"].rpartition("_")
            assert schema[name].get(key) == {type}
            styled.add((name, key, rule["applyColor"], rule["applySize"]))
        captions = {c["key"] for c in look["captions"] if c["isCaption"]} - {name}
        assert name not in schema or captions <= schema[name].keys()
    for name in ("Person", "Dyad"):
        assert {(name, "valence", True, False), (name, "closeness", False, True)} <= styled


def test_embeddings_are_hidden(schema):
    assert "embedding" in schema["Memory"]
    memory = CATEGORIES["Memory"]
    assert {"name": "embedding", "exclude": True, "dataType": "array"} in memory["properties"]
    assert "embedding" not in json.dumps(memory["captions"])


def drawn(driver, cypher, **parameters):
    graph = driver.execute_query(
        cypher, parameters, routing_="r", result_transformer_=neo4j.Result.graph
    )
    assert {edge.type for edge in graph.relationships}.isdisjoint(
        PERSPECTIVE["hiddenRelationshipTypes"]
    )
    assert all(node.labels & CATEGORIES.keys() for node in graph.nodes)
    return list(graph.nodes)


@pytest.mark.parametrize(
    ("word", "names"),
    [
        ("Everybody", "Ana Ben Leo Rosa Sam juno"),
        ("Circle", "Ana Ben Rosa"),
        ("Friction", "Ana Ben juno"),
        ("Roles", "Ana Ben Leo Rosa Sam"),
    ],
)
def test_a_search_phrase_draws_one_brains_people(driver, story, word, names):
    (phrase,) = (t for t in PERSPECTIVE["templates"] if t["text"].startswith(word))
    asked = [param["name"][1:] for param in phrase["params"]]
    assert set(asked) == set(re.findall(r"\$(\w+)", phrase["cypher"]))
    given = {"tenant": story.tenant, "agent": "juno", "person": "rosa"}
    nodes = drawn(driver, phrase["cypher"], **given)
    assert sorted(node["name"] for node in nodes if "Person" in node.labels) == names.split()
    for param in phrase["params"]:
        if param["cypher"]:
            assert {"id": "rosa"} in story.cypher(param["cypher"])


@pytest.mark.parametrize(
    ("title", "label", "key", "value"),
    [
        ("mind", "Person", "key", "interview"),
        ("each other", "Dyad", "text", "I'm sick of your secrets."),
        ("evidence", "Desire", "text", "I want a dog. I have an interview on Thursday."),
    ],
)
def test_a_scene_action_expands_the_selection(driver, story, title, label, key, value):
    (action,) = (a for a in PERSPECTIVE["sceneActions"] if title in a["name"])
    assert CATEGORIES[label]["id"] in action["categories"]
    query = "MATCH (n {tenant: $tenant}) WHERE $label IN labels(n) RETURN elementId(n) AS id"
    selected = [row["id"] for row in story.cypher(query, label=label)]
    assert value in [node[key] for node in drawn(driver, action["cypher"], nodes=selected)]


@pytest.mark.parametrize(
    ("word", "keys"),
    [("Facts", "bike piano"), ("Topic", "bike cake start"), ("Promises", "bike billing cake")],
)
def test_a_search_phrase_draws_the_facts_that_stand(driver, read, word, keys):
    (phrase,) = (t for t in PERSPECTIVE["templates"] if t["text"].startswith(word))
    given = {"tenant": read.tenant, "agent": "juno", "person": "mum", "topic": "party"}
    asked = {param["name"][1:]: param["cypher"] for param in phrase["params"]}
    nodes = drawn(driver, phrase["cypher"], **{name: given[name] for name in asked})
    assert sorted(node["key"] for node in nodes if "Signal" in node.labels) == keys.split()
    assert {"Mum", "party"} <= {node["name"] for node in nodes}
    if "topic" in asked:
        assert {"name": "party"} in read.cypher(asked["topic"])


def test_a_selected_topic_shows_its_latest_value_alone(driver, read):
    (action,) = (a for a in PERSPECTIVE["sceneActions"] if "holds now" in a["name"])
    assert action["categories"] == [CATEGORIES["Person"]["id"], CATEGORIES["Topic"]["id"]]
    query = "MATCH (n:Topic {tenant: $tenant, name: 'party'}) RETURN collect(elementId(n)) AS nodes"
    nodes = drawn(driver, action["cypher"], **read.cypher(query)[0])
    assert [node["value"] for node in nodes if "Belief" in node.labels] == ["seven"]


def test_dyads_and_people_show_what_the_circles_say(story):
    ways = [
        t for a, b in (("ana", "ben"), ("ben", "ana")) for t in story.circle(a) if t.person == b
    ]
    assert shown(story, "ana", "ben") == {
        "closeness": max(way.closeness_score for way in ways),
        "layer": 1,
        "valence": pytest.approx(ways[0].valence),
        "status": "strained",
    }
    query = (
        "MATCH (p:Person {tenant: $tenant}) WHERE p.layer > 0 RETURN p.id AS id, p.closeness AS c"
    )
    assert {row["id"]: row["c"] for row in story.cypher(query)} == {
        tie.person: tie.closeness_score for tie in story.circle("juno")
    }


def test_the_command_annotates_and_changes_no_prompt(cli, brain, tmp_path):
    family, _ = tell_story(brain, START)
    before = family.context("ana", QUESTION).prompt
    assert cli("bloom", tmp_path / "bloom.json")[0] == 0
    written = json.loads((tmp_path / "bloom.json").read_bytes())
    assert [category["name"] for category in written["categories"]] == list(CATEGORIES)
    assert shown(brain, "ana", "ben")["status"]
    assert family.context("ana", QUESTION).prompt == before


def test_annotations_survive_an_archive_and_follow_merges_and_erasure(brain, new_brain, tmp_path):
    brain.rate("ana", "ben", -1, audience=EVERYONE)
    brain.rate("juno", "ben2", 1, audience=EVERYONE)
    brain.annotate()
    brain.export(tmp_path / "brain.jsonl")
    (copy := new_brain()).restore(tmp_path / "brain.jsonl")
    assert shown(copy, "ana", "ben") == shown(brain, "ana", "ben")
    assert shown(copy, "ana", "ben")["status"] == "strained"

    annotated = (
        "MATCH (n:Person|Dyad {tenant: $tenant}) WHERE n.closeness > 0 RETURN n.name AS name"
    )
    brain.merge("ben", "ben2")
    brain.annotate()
    assert {row["name"] for row in brain.cypher(annotated)} == {"ben", None}
    brain.erase("ben")
    assert brain.cypher(annotated) == []
