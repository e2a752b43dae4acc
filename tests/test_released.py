"""Stores and archives from the first release keep working. See released/README.md."""

import json
import os
import subprocess
import uuid
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from pathlib import Path

import neo4j
import pytest
from released import store, story, surface
from support import named, roles, texts

from graphbrain import Brain, Pending

ARCHIVE = store.FOLDER / "archive.jsonl"
COPIES = 6  # of the store: one for the tests that read, and one for each test that writes
REINDEXED = {"terms", "scope"}  # a later release may give these other values


@contextmanager
def own_server(folder):
    def db(*arguments):
        command = [*surface.COMMAND, "db", *arguments, "--path", folder]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    try:
        with Brain.local(folder):  # the server runs while a brain is open
            status = json.loads(db("status", "--json"))
            auth = status["username"], Path(status["password_file"]).read_text().strip()
            with neo4j.GraphDatabase.driver(status["uri"], auth=auth) as driver:
                yield driver
    finally:
        db("stop")


@pytest.fixture(scope="module")
def database(driver, tmp_path_factory):
    """A driver, and the tenants into which the store was loaded while the schema was at version 1.

    The version belongs to the whole database, which other tests share. So once there is a later
    version, the store goes into a server of its own, which the first brain to open it upgrades.
    """
    folder = tmp_path_factory.mktemp("released")
    Brain(driver).close()
    latest = store.schema_version(driver)
    with ExitStack() as stack:
        if latest > 1 or "GRAPHBRAIN_TEST_UPGRADE" in os.environ:
            driver = stack.enter_context(own_server(folder))
            store.reset_to_released_schema(driver)
        prefix = f"test-released-{uuid.uuid4().hex[:12]}"
        clear = "MATCH (n) WHERE n.tenant STARTS WITH $prefix DETACH DELETE n"
        stack.callback(driver.execute_query, clear, prefix=prefix)
        tenants = [f"{prefix}-{n}" for n in range(COPIES)]
        for tenant in tenants:
            store.load(driver, tenant)
        Brain(driver).close()
        assert store.schema_version(driver) == latest
        yield driver, tenants


@pytest.fixture(scope="module", params=["store", "archive"])
def source(request):
    return request.param


@pytest.fixture(scope="module")
def open_copy(source, database):
    driver, tenants = database
    unused = list(tenants)

    def open_copy(**options):
        tenant = unused.pop() + ("-restored" if source == "archive" else "")
        brain = Brain(driver, agent=store.AGENT, tenant=tenant, clock=lambda: story.END, **options)
        if source == "archive":
            brain.restore(ARCHIVE)
        return brain

    return open_copy


@pytest.fixture(scope="module")
def old(open_copy):
    """The released brain, for tests that only read."""
    return open_copy()


def lost(before, after):
    """The lines of one dump that another lacks. Further labels and properties are no loss."""

    def key(row):
        return row[1]["id"] if len(row) == 2 else (row[0], row[1][1], row[2][1])

    def labels(row):
        return {(0, label) for label in row[0]} if len(row) == 2 else ends(row)

    def ends(edge):
        return {(end, label) for end in (1, 2) for label in edge[end][0]}

    def keeps(new, row):
        return labels(row) <= labels(new) and all(
            name in new[-1] and (name in REINDEXED or repr(new[-1][name]) == repr(value))
            for name, value in row[-1].items()
        )

    candidates, missing = defaultdict(list), []
    for row in after:
        candidates[key(row)].append(row)
    for row in sorted(before, key=lambda row: -len(row[-1])):
        if match := next((new for new in candidates[key(row)] if keeps(new, row)), None):
            candidates[key(row)].remove(match)
        else:
            missing.append(row)
    return missing


def held(attitudes):
    return {(attitude.key, attitude.value) for attitude in attitudes}


def test_the_fixtures_hold_every_label_and_edge_type():
    expected = json.loads((store.FOLDER / "coverage.json").read_text(encoding="utf-8"))
    stored, archived = store.lines("store.jsonl"), store.lines("archive.jsonl")
    assert {label for row in stored if len(row) == 2 for label in row[0]} == {*expected["labels"]}
    assert {row[0] for row in stored if len(row) == 4} == {*expected["edge_types"]}
    implied = {"Agent", "Belief", "Desire", "Intention"}  # an archive gives a node one label
    assert {row["node"] for row in archived if "node" in row} == {*expected["labels"]} - implied
    edges = {row["edge"] for row in archived if "edge" in row}
    assert edges == {*expected["edge_types"]} - {"ERASING"}


def test_the_loader_makes_the_search_scopes_that_the_release_made():
    assert store.released(store.TENANT) == store.lines("store.jsonl")


def test_opening_loses_no_node_edge_or_property(old, source, database):
    expected = store.released(old.tenant)
    if source == "archive":  # exported one write earlier, before the erasure began
        expected = [row for row in expected if row[0] != "ERASING"]
        next(row[1] for row in expected if row[0] == ["Brain"])["seq"] -= 1
    assert lost(expected, store.dump(database[0], old.tenant)) == []


def test_people_and_rooms_are_as_they_were(old):
    people = {person.id: person for person in old.people()}
    ana = people["ana"]
    assert people.keys() - {"yan"} == {"juno", "ana", "ben", "mum", "cy", "dee"}
    assert (ana.name, ana.gender, ana.merged) == ("Ana", "female", ("ana2",))
    assert "Annie" in ana.aliases
    assert old.erased(["zed", "ana"]) == {"zed"}
    assert {room.id for room in old.rooms()} == {"home", "dm", "thread", "square", "club", "phone"}
    assert {*old.room("home").members} == {*old.room("thread").members} == {"ana", "ben", "mum"}
    assert old.room("square").public


def test_roles_and_ties_are_as_they_were(old):
    assert roles(old, "ben", "ana")[0] == "brother"  # by the rules
    assert roles(old, "cy", "ana")[0] == "cousin"  # by the LLM
    assert roles(old, "mum", "ana")[0] == "mother"  # by the host
    assert old.kinship("mum", to="ben")[0].inferred
    assert roles(old, "ben", "ana", present=["dee"]) == []
    assert old.stance("mum", toward="ben").value == pytest.approx(0.9)
    assert old.stance("ben", toward="cy").value == pytest.approx(-0.9)
    circle = {tie.person: tie for tie in old.circle("ana")}
    assert {"ben", "mum", "cy"} <= circle.keys()
    assert circle["mum"].dunbar_layer == 1
    assert circle["ben"].valence < 0 < circle["mum"].valence
    assert [hint.topic for hint in old.room("home").about("ben").hints] == ["money"]


@pytest.mark.parametrize(
    ("room", "message", "people"),
    [
        ("dm", "secret", {"ana"}),
        ("home", "plan", {"ana", "ben", "mum"}),
        ("home", "whisper", {"ben", "mum"}),
        ("home", "shared", {"ana", "ben", "mum"}),
        ("phone", "number", {"ana", "ben"}),  # said under a merged id
        ("club", "past", {"ben", "dee", "cy"}),  # Dee left; Cy joined with history, Mum without
    ],
)
def test_a_message_is_known_to_those_who_heard_it(old, room, message, people):
    assert old.room(room).who_knows(message) - {"yan"} == people


@pytest.mark.parametrize(
    ("room", "query", "text"),
    [
        ("home", "meetings", "The meeting is at 3pm"),
        ("home", "Bahnhof München", "Wir treffen uns am Bahnhof in München"),
        ("home", "бабушка", "Завтра приедет бабушка"),
        ("home", "会議", "会議は月曜日です"),
        ("home", "cake", "The cake fell off the table"),
        ("home", "balcony", "Lunch is on the balcony"),
        ("home", "tickets", "The tickets are in the drawer"),
        ("home", "market", "The market opens on Sunday"),
        ("dm", "surprise party", "I'm planning a surprise party for Ben"),
        ("phone", "key", "The key is under the mat"),
    ],
)
def test_recall_finds_what_was_said(old, room, query, text):
    assert text in texts(old.room(room).recall(query))


def test_minds_are_as_they_were(old):
    ana, ben, mum = map(old.mental_model.state, ("ana", "ben", "mum"))
    assert {("time", "17:00"), ("state", "broken")} <= held(mum.beliefs)
    assert ("time", "15:00") in held(mum.history) - held(mum.beliefs)
    assert ("dog", True) in held(ben.desires)
    assert ("piano", True) in held(mum.desires)
    assert {("surprise party for ben", True), ("viaje", "Lisboa")} <= held(ana.intentions)
    assert not old.mental_model.state("ana", present=["ben"]).intentions


@pytest.mark.parametrize(
    ("room", "viewer", "question", "secret"),
    [
        ("dm", "ana", "What about the party?", "surprise"),
        ("dm", "ana", "Wohin? Me voy el sábado", "Lisboa"),
        (None, "mum", "What got scratched?", "Volvo"),
    ],
)
def test_a_secret_reaches_only_the_prompts_of_those_who_heard_it(
    old, room, viewer, question, secret
):
    assert secret in old.context(viewer, question, present=[], room=room).prompt
    assert secret not in old.room("home").context(viewer, question).prompt


def test_a_tick_finishes_the_work_that_was_waiting(open_copy, source):
    read = []

    def llm(instructions, text, schema):
        read.append(text)
        return story.llm(instructions, text, schema)

    brain = open_copy(llm=llm, embedder=story.embedder)
    assert [failure.room for failure in brain.status().errors] == ["home"]
    assert brain.tick().failed == 0
    assert all(words in "".join(read) for words in ("gutter leaks", "bake bread"))
    assert (brain.status().backlog, brain.status().errors) == (0, ())
    if source == "store":
        assert "yan" not in {person.id for person in brain.people()}
        assert brain.erased(["yan"]) == {"yan"}
        assert not brain.cypher("MATCH (m:Memory {tenant: $tenant, text: 'I keep bees'}) RETURN m")
    brain.reflect()


def test_a_tick_indexes_old_messages_and_facts_for_the_new_search(open_copy):
    brain = open_copy()
    home, dm = brain.room("home"), brain.room("dm")
    bread, asked = "I will bake bread tomorrow", "What is on tomorrow?"

    def is_pending():
        return Pending(tenant=brain.tenant, agent=brain.agent) in brain.pending(10**9)

    assert bread not in texts(home.recall(asked))
    assert not brain.cypher("facts_on", topic="boiler")
    assert is_pending()
    brain.tick(limit=20)  # too few to index it all
    assert is_pending()
    brain.tick()
    assert not is_pending()

    assert bread in texts(home.recall(asked))
    assert texts(dm.recall("What is on 5 March?", k=1)) == ["I have an interview on Thursday"]
    assert "I want a dog" in texts(home.recall("What did Ben say today?", k=20))
    (boiler,) = home.facts("boiler")
    assert (boiler.text, boiler.topics) == ("The boiler packed up", ("boiler",))
    assert [row["id"] for row in brain.cypher("facts_on", topic="boiler")] == [boiler.id]
    assert "Ben: I want a dog" in texts(home.facts("ben"))
    assert dm.facts("party")
    assert not home.facts("party")


def test_reread_queues_what_the_released_llm_read_once(open_copy):
    read = []

    def llm(instructions, text, schema):
        read.append(text)
        return story.llm(instructions, text, schema).replace(
            '"broken"', '"broken", "text": "The boiler is broken"'
        )

    brain = open_copy(llm=llm)
    brain.tick()
    assert texts(brain.room("home").facts("boiler")) == ["The boiler packed up"]
    read.clear()
    queued = brain.reread()
    assert brain.status().backlog == queued > 0
    assert brain.tick().failed == 0
    lines = (json.loads(line) for text in read for line in text.splitlines() if line[0] == "{")
    again = {line["text"] for line in lines if "message" in line}
    assert "The boiler packed up" in again
    assert "The gutter leaks again" not in again  # the first tick read it with today's instructions
    assert texts(brain.room("home").facts("boiler")) == ["The boiler is broken"]
    assert brain.reread() == 0


def test_new_writes_build_on_the_old_ones(open_copy):
    brain = open_copy()
    home = brain.room("home")
    assert home.observe("mum", "Sent again", id="plan").text == "The meeting is at 3pm"
    assert home.observe("ana", "The code is 1234", id="retracted").text == ""
    assert brain.room("club").observe("zed", "I collect coins", at=story.START).text == ""
    assert home.observe("ben", "Annie, the meeting is at 7pm").addressed == ("ana",)
    home.observe("ana", "Leo is my son", at=story.END - timedelta(minutes=1))
    home.edit("german", "Wir treffen uns am Flughafen")
    home.retract("event")
    home.share("whisper", "ana")
    brain.unmerge("ana2")
    brain.tick()
    (leo,) = named(brain, "Leo")
    assert roles(brain, "ben", leo)[0] == "uncle"
    assert ("time", "19:00") in held(brain.mental_model.state("ben").beliefs)
    found = texts(home.recall("Flughafen Bahnhof cake Volvo"))
    assert {"Wir treffen uns am Flughafen", "I scratched the Volvo"} <= {*found}
    assert not [text for text in found if "Bahnhof" in text or "cake" in text]
    assert brain.room("phone").who_knows("number") == {"ana2", "ben"}


def test_a_person_can_be_erased_and_the_rest_exported(open_copy, database, tmp_path):
    brain = open_copy()
    assert brain.export(tmp_path / "ana.jsonl", person="ana").messages > 0
    assert brain.erase("ana").messages > 0
    brain.tick()
    exported = brain.export(tmp_path / "rest.jsonl")
    left = store.dump(database[0], brain.tenant)
    written = json.dumps(left).lower()
    traces = '"ana"', '"ana2"', "annie", "surprise", "lisboa", "hiking"
    assert [trace for trace in traces if trace in written] == []
    assert exported.nodes + exported.edges == len(left)
    copy = brain.for_agent(brain.agent, f"{brain.tenant}-again")
    assert copy.restore(tmp_path / "rest.jsonl") == exported
    assert "The boiler packed up" in texts(copy.room("home").recall("boiler"))
