"""The neomodel classes, held against what is stored."""

from datetime import timedelta

import promises
import pytest
from conftest import RUN
from support import START, Clock, by_topic

from graphbrain import (
    Brain,
    InnerLifeSignal,
    InvalidInputError,
    MoodSignal,
    PersonalitySignal,
    StrategySignal,
    UserSignal,
    ogm,
)
from graphbrain.cli.demo import tell_story
from graphbrain.graph.raw import native

EXPORTED = [getattr(ogm, name) for name in ogm.__all__ if name not in ("Node", "connect")]
NODES = {frozenset(c.inherited_labels()): c for c in EXPORTED if issubclass(c, ogm.Node)}


@pytest.fixture(scope="module")
def story(driver):
    """The demo, and then some of what it never does."""
    clock = Clock()
    brain = Brain(driver, agent="juno", tenant=f"{RUN}-ogm", embedder=by_topic, clock=clock)
    brain.personality.define(brain.personality.current().traits)
    family, siblings = tell_story(brain, START)
    family.observe("rosa", "I want a dog. I have an interview on Thursday.", id="dog")
    family.observe("juno", "Good luck!", to=["rosa"], reply_to="dog")
    family.retract(family.observe("rosa", "Oops").id)
    siblings.share("0", "ben2")
    brain.room("thread", members=family)
    brain.merge("ben", "ben2")
    brain.rate("rosa", "ben2", 0.8, audience=family)
    brain.avoid("exams", around="ana", audience=family)
    brain.hygiene.pin(brain.remember("The bins go out on Monday", audience=family).id)
    brain.mood.record(MoodSignal(pleasure=0.5, cause="sun"))
    brain.personality.record(PersonalitySignal(outcome="success", cause="a game"))
    brain.personality.reset()
    brain.user_model.record(UserSignal(person="ana", audience=family, text="hi", topics=["dogs"]))
    brain.inner_life.record(InnerLifeSignal(text="It is sunny", topic="sun", audience=family))
    measures = {"latency": 3, "length": 4, "sentiment_shift": 0.1, "continued": False}
    brain.strategy.record(StrategySignal(person="ana", audience=family, **measures))
    brain.strategy.bound("verbosity", 0.1, 0.9)
    clock.advance(hours=3)
    brain.inner_life.tick(family)
    brain.tick()
    brain.reflect()
    brain.annotate()
    ogm.connect(brain)
    return brain


@pytest.fixture(scope="module")
def read(driver):
    """What only an LLM writes, and a relative who gets a name."""
    return promises.tell(promises.open_brain(driver, f"{RUN}-ogm-facts"))


@pytest.fixture(scope="module")
def stored(driver, story, read):
    query = """MATCH (n) WHERE n.tenant IN $tenants OR n:GraphbrainSchema
    OPTIONAL MATCH (n)-[r]->(m) RETURN n, r, m"""
    return driver.execute_query(query, tenants=[story.tenant, read.tenant]).records


def fields(cls):
    properties = cls.defined_properties(aliases=False, rels=False)
    return {field.get_db_property_name(name): name for name, field in properties.items()}


def outgoing(cls):
    """The definition of each edge that leads from a class."""
    for edge in cls.defined_properties(aliases=False, properties=False).values():
        edge.lookup_node_class()
        if edge.definition["direction"] == 1:
            yield edge.definition


def assert_inflates(cls, entity):
    names, made = fields(cls), cls.inflate(entity)
    assert entity.keys() - names.keys() == set(), f"{cls.__name__} lacks a field"
    assert {key: getattr(made, names[key]) for key in entity} == native(entity)


def test_every_stored_node_inflates_with_all_its_properties(stored):
    nodes = {node for node, _, _ in stored}
    assert len({node.labels for node in nodes}) >= 24
    for node in nodes:
        assert_inflates(NODES[node.labels], node)


def test_every_stored_edge_is_declared_and_inflates_with_all_its_properties(stored):
    for start, edge, end in stored:
        if edge is not None:
            models = [
                found["model"]
                for found in outgoing(NODES[start.labels])
                if found["relation_type"] == edge.type
                and found["node_class"].__label__ in end.labels
            ]
            assert models, f"{set(start.labels)} lacks {edge.type} to {set(end.labels)}"
            assert_inflates(models[0], edge)


def test_the_classes_find_nodes_and_follow_edges(story):
    scope = {"tenant": story.tenant, "agent": story.agent}
    ana, ben = (ogm.Person.nodes.get(uid=id, **scope) for id in ("ana", "ben"))
    role = ana.related.relationship(ben)
    assert (role.role, role.at) == ("sister", START - timedelta(minutes=18))
    assert {belief.value for belief in ben.believes.filter(key="time")} == {"10:00", "13:00"}
    assert type(ogm.Person.nodes.get(uid="juno", **scope)) is ogm.Agent
    assert {case.about.single().uid for case in ogm.Case.nodes.filter(**scope)} == {"ana", "rosa"}
    for write in (ana.save, ana.delete, role.save):
        with pytest.raises(InvalidInputError, match="is for reading"):
            write()


def test_a_topic_and_a_person_lead_to_their_facts(story, read):
    scope = {"tenant": read.tenant, "agent": read.agent}
    party = ogm.Topic.nodes.get(name="party", **scope)
    old, new = (party.beliefs.get(value=value) for value in ("six", "seven"))
    assert (old.revised_by.single(), new.revises_id) == (new, old.uid)
    ana, cake = ogm.Person.nodes.get(uid="ana", **scope), party.intentions.get(key="cake")
    assert (cake.status, ana.intentions_about.relationship(cake).how) == ("open", "owed")
    assert ana.beliefs_about.get(by="llm").replaces.single().by is None


def test_an_unfinished_erasure_says_whether_its_person_is_a_stand_in():
    assert ogm.Erasing.stand_in.inflate(False) is False
