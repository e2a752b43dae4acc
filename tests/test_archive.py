"""Export and restore."""

import gzip
import hashlib
import json
import os
import threading
from collections import Counter

import pytest
from support import chat, minute

from graphbrain import (
    EVERYONE,
    Brain,
    Config,
    DatabaseError,
    GraphbrainError,
    InvalidInputError,
    MentalSignal,
    NotFoundError,
    UserSignal,
)
from graphbrain.memory.archive import exporting, restoring


def live(brain):
    brain.person("ana", "Ana Silva", aliases=["Annie"], gender="female")
    home, dm = brain.room("home", ["ana", "ben", "mum"]), brain.room("dm", ["ana"])
    chat(
        home, "ana: My sister Mia is here", "ben: Ana, you are an idiot", "mum: Ben, 晩ご飯\u2028!"
    )
    home.observe("ben", "2026-03-02T09:00:00+00:00", to=[brain.agent], id="looks like a time")
    home.observe(brain.agent, "Hello there", to=["ben"], id="hello")
    dm.observe("ana", "I am planning a surprise party on Saturday", id="secret")
    home.leave("mum", at=minute(1))
    home.join("mum", "ana2", at=minute(2), history=True)
    home.observe("ana2", "A note to myself", to=["ana", brain.agent], at=minute(3), id="note")
    brain.merge("ana", "ana2")
    brain.relate("ana", "sister", of="ben", audience=home, since=minute(-5))
    brain.rate("ben", "ana", -1, audience=["ben"])
    brain.rate("ana", "ben", 1, audience=EVERYONE)
    brain.avoid("exams", around="ana", audience=home)
    brain.remember("The bins go out on Monday", audience=home)
    home.retract(home.observe("mum", "Oops", at=minute(3)).id)
    brain.tick()
    brain.reflect()
    return brain


@pytest.fixture
def saved(brain, tmp_path):
    live(brain).export(tmp_path / "brain.jsonl")
    return tmp_path / "brain.jsonl"


@pytest.fixture
def graph(driver):
    """Every node and edge of a brain with the type of each value, read without the archive."""

    def values(x):
        return (
            f"COLLECT {{ UNWIND keys({x}) AS k WITH k WHERE NOT k IN ['tenant', 'scope'] "
            f"RETURN [k, valueType({x}[k]), toStringList([] + {x}[k])] ORDER BY k }}"
        )

    query = (
        "MATCH (n {tenant: $tenant, agent: $agent}) OPTIONAL MATCH (n)-[r]->(m) "
        f"RETURN labels(n), {values('n')}, type(r), {values('r')}, r.tenant = $tenant, m.id"
    )

    def graph(brain):
        rows = driver.execute_query(query, tenant=brain.tenant, agent=brain.agent).records
        return Counter(repr([sorted(row[0]), *row[1:]]) for row in rows)

    return graph


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def resealed(data, old, new):
    """An archive with a change, and a checksum to match."""
    *body, trailer = data.replace(old, new, 1).splitlines(keepends=True)
    checksum = {"sha256": hashlib.sha256(b"".join(body)).hexdigest()}
    return b"".join(body) + json.dumps(json.loads(trailer) | checksum).encode()


def test_a_restored_brain_has_the_same_graph_and_prompt(brain, new_brain, driver, graph, tmp_path):
    live(brain)
    driver.execute_query(
        "MATCH (m:Memory {tenant: $tenant, message_id: 'note'}) "
        "SET m.vector = [1.0, -0.0, 1e-300], m.none = [], "
        "m.moments = [datetime('0001-01-01T00:00Z'), datetime('2026-01-01T00:00:00.123456789Z')] "
        "CREATE (m)-[:MENTIONS]->(m), (m)-[:MENTIONS]->(m)",
        tenant=brain.tenant,
    )
    before, copy, path = graph(brain), new_brain(), tmp_path / "brain.jsonl"
    written = brain.export(path)
    assert (written.messages, written.rooms) == (8, 2)
    assert copy.restore(path) == written
    assert graph(copy) == graph(brain) == before
    worlds = [b.room("home").context("ben", "hi").social_world for b in (brain, copy)]
    assert worlds[0] == worlds[1]
    assert copy.room("home").check("She is planning a surprise party").concerns == ("secret",)


def test_an_empty_brain_makes_the_round_trip(brain, new_brain, graph, tmp_path):
    brain.export(tmp_path / "empty")
    assert not graph(brain)
    copy = new_brain()
    copy.restore(tmp_path / "empty")
    copy.person("ana")
    assert {person.id for person in copy.people()} == {"ana", "juno"}


def test_another_agent_takes_the_place_of_the_archives(saved, new_brain, driver):
    def ids(brain):
        brain.room("home").observe("ben", "Thanks", to=["vega"], at=minute(4))
        query = (
            "MATCH (a:Agent {tenant: $tenant})-[r:TALKS_TO|BETWEEN|NAMES]-(n) "
            "RETURN a.id, a.name, type(r), n.id, r.id, r.count ORDER BY type(r), n.id, r.id"
        )
        return driver.execute_query(query, tenant=brain.tenant).records

    copy = new_brain().for_agent("vega")
    copy.restore(saved)
    assert ids(copy) == ids(live(new_brain().for_agent("vega")))
    with pytest.raises(InvalidInputError, match="has a person 'ben'"):
        new_brain().for_agent("ben").restore(saved)


def test_only_an_empty_brain_is_restored_into(saved, brain, new_brain, graph):
    before, named = graph(brain), new_brain()
    with pytest.raises(InvalidInputError, match="is not empty"):
        brain.restore(saved)
    named.person("juno", "Juno Moneta")
    named.restore(saved)
    assert graph(named) == graph(brain) == before


def test_a_faulty_archive_is_refused_with_its_cause_and_nothing_changes(saved, new_brain, graph):
    data, copy = saved.read_bytes(), new_brain()
    faults = [
        (data[: len(data) // 2], "cut off"),
        (data[: data.rindex(b'{"end"')], "cut off"),
        (data[:-10], "cut off"),
        (data.replace(b"Saturday", b"Sunday"), "checksum"),
        (data + data, "after the archive's end"),
        (b"", "not a graphbrain archive"),
        (b'{"speaker": "ana", "text": "hi"}', "graphbrain import"),
        (gzip.compress(data), "compressed"),
        (data.decode().encode("utf-16"), "not UTF-8"),
        (resealed(data, b'"version":1', b'"version":2'), "newer graphbrain"),
        (resealed(data, b'"schema":', b'"schema":9'), "newer graphbrain"),
        (resealed(data, b'"node":"Hint"', b'"node":"GraphbrainSchema"'), "unknown label"),
        (resealed(data, b'"edge":"SAID"', b'"edge":"OWNS"'), "unknown edge type"),
        (resealed(data, b'"to":["Room","', b'"to":["Room","x'), "missing"),
        (resealed(data, b'"at":"2026-03', b'"at":"2026-13'), "has a value"),
        (resealed(data, b'"aliases":[]', b'"aliases":[{}]'), "has a value"),
        (resealed(data, b'"rooms":2', b'"rooms":3'), "last line counts"),
    ]
    for content, cause in faults:
        saved.write_bytes(content)
        with pytest.raises(InvalidInputError, match=cause):
            copy.restore(saved)
    assert not graph(copy)


def test_a_byte_order_mark_and_windows_line_ends_do_no_harm(saved, brain, new_brain, graph):
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    copy = new_brain()
    copy.restore(saved)
    assert graph(copy) == graph(brain)


@pytest.fixture
def half_restored(saved, new_brain, monkeypatch):
    def interrupt(rows):
        *first, _, _ = chunks(rows)
        yield from first
        raise KeyboardInterrupt

    copy, chunks = new_brain(), restoring._chunks
    with monkeypatch.context() as patch:
        patch.setattr(restoring, "_ROWS_PER_STEP", 20)
        patch.setattr(restoring, "_chunks", interrupt)
        with pytest.raises(KeyboardInterrupt):
            copy.restore(saved)
    return copy


def test_an_interrupted_restore_is_noticed_and_can_be_run_again(half_restored, saved, brain, graph):
    with pytest.raises(InvalidInputError, match="part of an archive"):
        half_restored.export(saved)
    assert list(saved.parent.iterdir()) == [saved]
    half_restored.restore(saved)
    assert graph(half_restored) == graph(brain)


def test_a_half_restored_brain_takes_no_writes(half_restored):
    with pytest.raises(GraphbrainError, match="call restore again"):
        half_restored.person("zoe")


def between_nodes_and_edges(monkeypatch, *acts):
    """Has each pass of an export do one of `acts` when it is half done."""
    nodes, waiting = exporting._nodes, list(acts)

    def interrupted(*arguments):
        yield from nodes(*arguments)
        waiting.pop(0)()

    monkeypatch.setattr(exporting, "_nodes", interrupted)


def test_an_export_that_a_write_overtakes_starts_again_and_then_writers_wait(
    brain, home, monkeypatch, tmp_path, new_brain
):
    writer = threading.Thread(target=home.observe, args=["ana", "Later"])

    def start_the_writer():
        writer.start()
        writer.join(0.3)
        assert writer.is_alive()

    between_nodes_and_edges(monkeypatch, lambda: home.observe("ana", "Late"), start_the_writer)
    assert brain.export(tmp_path / "brain").messages == 1
    writer.join()
    assert new_brain().restore(tmp_path / "brain").messages == 1


def test_an_export_that_stalls_lets_writers_go_on_and_fails(
    brain, home, driver, monkeypatch, tmp_path
):
    home.observe("ana", "Early")
    brain.export(tmp_path / "planned")
    hasty = Brain(
        driver, agent=brain.agent, tenant=brain.tenant, config=Config(transaction_timeout=4)
    )
    between_nodes_and_edges(monkeypatch, *[lambda: home.observe("ana", "Late")] * 2)
    with pytest.raises(DatabaseError, match="export was stopped after 2 s"):
        hasty.export(tmp_path / "brain")
    assert len(home.recent()) == 3
    assert [path.name for path in tmp_path.iterdir()] == ["planned"]


def test_the_file_is_its_owners_alone_and_a_bad_path_is_named(saved, brain):
    assert os.name == "nt" or saved.stat().st_mode & 0o777 == 0o600
    for call in (brain.export, brain.restore):
        for path in (saved.parent, saved.parent / "no" / "folder", None):
            with pytest.raises(InvalidInputError, match=r"path|plain file"):
                call(path)


def test_one_persons_export_has_their_data_and_nobody_elses_words(saved, brain, new_brain):
    assert brain.export(saved, person="ana2").messages == 3
    rows, text = lines(saved), saved.read_text(encoding="utf-8")
    assert {row["id"] for row in rows if row.get("node") == "Person"} == {"ana", "ana2"}
    assert [row["properties"]["value"] for row in rows if row.get("edge") == "RATED"] == [1]
    assert {"MEMBER_OF", "RELATED", "TALKS_TO", "AROUND"} <= {row.get("edge") for row in rows}
    assert "surprise party" in text
    assert "idiot" not in text
    with pytest.raises(InvalidInputError, match="one person's data"):
        new_brain().restore(saved)
    with pytest.raises(NotFoundError, match="no person 'zoe'"):
        brain.export(saved, person="zoe")


def test_a_persons_export_has_what_they_may_not_hear_only_on_request(brain, tmp_path):
    team, private = brain.room("team", ["ana", "ben", "eve"]), brain.room("p", ["ana", "ben"])
    brain.person("eve", "Eve")
    team.observe("eve", "I love kayaks")
    private.observe("ana", "I hate Eve, she is getting fired for the zebra theft!")
    brain.avoid("the giraffe", around="eve", audience=private)
    brain.relate("eve", "accomplice", of="ben", audience=private)
    brain.rate("eve", "ana", -0.625, audience=private)
    wish = MentalSignal(person="eve", audience=private, kind="desire", key="revenge")
    brain.mental_model.record(wish)
    brain.user_model.record(UserSignal(person="eve", audience=private, topics=["poker"]))
    brain.tick()
    brain.annotate()
    secrets = ["zebra", "giraffe", "accomplice", "-0.625", "revenge", "poker", "community"]

    def exported(**options):
        brain.export(tmp_path / "eve", person="eve", **options)
        text = (tmp_path / "eve").read_text(encoding="utf-8")
        return [word for word in ["kayaks", *secrets] if word in text]

    assert exported() == ["kayaks"]
    assert exported(unheard=True) == ["kayaks", *secrets]
    with pytest.raises(InvalidInputError, match="needs a person"):
        brain.export(tmp_path / "all", unheard=True)


def test_an_erasure_that_was_interrupted_before_an_export_is_finished_after_the_restore(
    brain, new_brain, tmp_path, monkeypatch
):
    brain.room("home", ["ana", "ben"]).observe("ana", "I am off to Lisbon")
    with monkeypatch.context() as patch:
        patch.setattr("graphbrain.memory.erasure._sweep", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            brain.erase("ana")
    brain.export(tmp_path / "brain")
    restored = new_brain()
    restored.restore(tmp_path / "brain")
    restored.tick()
    assert [person.id for person in restored.people()] == ["ben", "juno"]
