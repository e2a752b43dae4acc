"""Bad input is refused with its cause, and nothing is stored."""

import itertools
import math
from datetime import datetime

import pytest
from support import START, minute

from graphbrain import EVERYONE, Brain, Budget, Config, InvalidInputError, Message

NAIVE = START.replace(tzinfo=None)

REFUSED = [
    (lambda b, r: r.observe("ana", "x" * 32_001), "32,001 characters and the limit is 32,000"),
    (lambda b, r: r.context("ana", "x" * 32_001), "limit is 32,000"),
    (lambda b, r: r.observe("x" * 257, "hi"), "speaker has 257 characters"),
    (lambda b, r: r.observe(" ", "hi"), "speaker is blank"),
    (lambda b, r: r.observe(42, "hi"), "speaker must be a string, not int 42"),
    (lambda b, r: r.observe("ana", None), "text must be a string"),
    (lambda b, r: r.observe("ana", "a\ud800"), "lone surrogate at position 1"),
    (lambda b, r: r.observe("ana", "hi", at=NAIVE), "naive datetime: give it a timezone"),
    (lambda b, r: r.observe("ana", "hi", at="today"), "at must be a datetime"),
    (lambda b, r: r.observe("ana", "hi", heard_by="ben"), r"write \['ben'\]"),
    (lambda b, r: r.observe("ana", "hi", importance=math.nan), "number from 0 to 1"),
    (lambda b, r: r.observe_many([{"speaker": "ana"}]), "Item 0 is a dict"),
    (lambda b, r: r.join("kate", at=NAIVE), "naive"),
    (lambda b, r: r.join("kate", history="open"), "history must be True, False or None"),
    (lambda b, r: r.join(*map(str, range(9_998))), "10,001 members and the limit is 10,000"),
    (lambda b, r: r.context("ana", budget=100), "must be a Budget"),
    (lambda b, r: b.room("big", members=map(str, itertools.count())), "limit of 10,000"),
    (lambda b, r: b.room("r", members="ana"), "members must be a list"),
    (lambda b, r: b.room("r", members=["ana"], history="yes"), "'closed' or 'open'"),
    (lambda b, r: b.person("ana", aliases="Annie"), "aliases must be a list"),
    (lambda b, r: b.person("ana", gender="x"), "'female', 'male' or 'nonbinary'"),
    (lambda b, r: b.rate("ana", "ben", 1.5, audience=r), "from -1 to 1"),
    (lambda b, r: b.rate("ana", "ben", 10**400, audience=r), "from -1 to 1"),
    (lambda b, r: b.rate("ana", "ben", 1, audience=None), "audience must say who knows"),
    (lambda b, r: b.rate("ana", "ben", 1, audience=[]), "audience must say who knows"),
    (lambda b, r: b.rate("ana", "ben", 1, audience="everyone"), "graphbrain.EVERYONE"),
    (lambda b, r: r.join(["kate"]), "an argument of their own"),
    (lambda b, r: Brain.connect("bolt://127.0.0.1", {"pw": "x"}), "^auth must be [^{]*$"),
    (lambda b, r: b.relate("a", "ex", of="b", audience=r, since=START, until=minute(-1)), "later"),
    (lambda b, r: b.for_agent("other").relate("a", "ex", of="b", audience=r), "another agent"),
    (lambda b, r: b.circle("ana", present="ben"), "present must be a list"),
    (lambda b, r: b.cypher("CREATE (:Person {tenant: $tenant})"), "read-only"),
    (lambda b, r: b.cypher("MATCH oops"), "cannot run this query"),
    (lambda b, r: b.cypher("RETURN $x", x=object()), "Cannot send"),
    (lambda b, r: Message(text="hi"), "Message.speaker: Field required"),
    (lambda b, r: Budget(social=-1), "Budget.social"),
    (lambda b, r: Config(role_floor=False), "Config.role_floor"),
    (lambda b, r: Brain("./family"), r"Brain.local\(path\)"),
    (lambda b, r: Brain.connect("localhost", ("neo4j", "x")), "Give a URI such as"),
]


@pytest.mark.parametrize(("call", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_bad_input_is_refused_with_its_cause_and_changes_nothing(brain, home, call, cause):
    snapshot = """
        MATCH (n {tenant: $tenant}) WHERE n:Person OR n:Room OR n:Memory OR n:Audience
        RETURN n, COUNT { (n)--() } AS edges ORDER BY n.id"""
    before = brain.cypher(snapshot)
    with pytest.raises(InvalidInputError, match=cause):
        call(brain, home)
    assert brain.cypher(snapshot) == before


def test_a_naive_clock_is_refused(driver, new_tenant):
    brain = Brain(driver, tenant=new_tenant(), clock=datetime.now)
    with pytest.raises(InvalidInputError, match="the clock's time is a naive datetime"):
        brain.rate("ana", "ben", 1, audience=EVERYONE)


def test_input_at_the_limits_is_stored(brain):
    longest = "𠮷" * 256  # four bytes each
    brain = brain.for_agent(longest[:-1] + "a", brain.tenant.ljust(256, "𠮷"))
    brain.person(longest, "ﷺ" * 256)  # eighteen characters each, once normalised
    room = brain.room(longest, members=[longest])
    for text in ("good " * 6_400, "😀" * 32_000, "a" * 32_000, "𠮷" * 32_000):
        assert room.observe(longest, text).text == text
    assert room.context(longest, text).tokens <= 250
