"""recall, erase, export, restore, tick and status on the command line."""

import io
import json
import re

import pytest
from support import chat, minute

from graphbrain import Brain, Pending


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def embedder(monkeypatch):
    """What `--embedder local` gives."""

    class Lengths:
        name, is_down = "lengths", False

        def __call__(self, texts):
            if self.is_down:
                raise OSError("out of order")
            return [[1.0, float(len(text))] for text in texts]

    monkeypatch.setattr("graphbrain.cli.options.LocalEmbedder", Lengths)
    return Lengths


def people(brain):
    return {person.id for person in brain.people()}


def test_recall_finds_what_the_room_may_hear_up_to_a_time(cli, brain, home):
    home.observe("ana", "The party is on Friday", id="early", at=minute(1))
    home.observe("ana", "The party has moved", id="late", at=minute(9))
    brain.room("dm", ["ana"]).observe("ana", "The party is a surprise")
    out = cli("recall", "home", "party")[1]
    assert ("on Friday" in out, "surprise" in out) == (True, False)
    assert len(json.loads(cli("recall", "home", "party", "-k", 1, "--json")[1])) == 1
    found = json.loads(cli("recall", "home", "party", "--as-of", minute(5), "--json")[1])
    assert [(m["id"], m["room"], m["speaker"]) for m in found] == [("early", "home", "ana")]


@pytest.mark.parametrize(("answer", "code"), [("y\n", 0), ("\n", 1)])
def test_erase_asks_first_on_a_terminal(cli, brain, home, monkeypatch, answer, code):
    monkeypatch.setattr("sys.stdin", Terminal(answer))
    assert cli("erase", "ana")[0] == code
    assert ("ana" in people(brain)) == bool(code)


def test_a_dry_run_lists_what_would_go_and_asks_nothing(cli, brain, home):
    home.observe("ana", "Morning")
    brain.room("far", ["kim"]).observe("kim", "Ana is late", id="which")
    certain, doubtful = cli("erase", "ana", "--dry-run")[1].split("Doubtful")
    assert ("Would erase" in certain, "Morning" in certain, "which" in doubtful) == (True,) * 3
    assert "ana" in people(brain)


@pytest.mark.parametrize("command", [("delete-room", "home"), ("delete-brain",)])
def test_deleting_asks_first(cli, brain, home, monkeypatch, command):
    home.observe("ana", "Morning")
    assert "give --yes" in cli(*command)[2]
    monkeypatch.setattr("sys.stdin", Terminal("\ny\n"))
    assert (cli(*command)[0], brain.rooms()) == (1, [home])
    assert "Deleted 1 room and 1 message." in cli(*command)[1]
    assert brain.rooms() == []


def test_erase_reaches_other_agents_on_request(cli, brain, home):
    home.observe("ana", "Morning")
    brain.for_agent("vega").room("dm", ["ana"]).observe("ana", "Evening")
    gone = json.loads(cli("erase", "ana", "--all-agents", "--yes", "--json")[1])
    assert (gone["messages"], gone["brains"]) == (2, 2)


@pytest.mark.parametrize("options", [(), ("--members", "home=ana,ben")])
def test_importing_again_does_not_bring_an_erased_person_back(cli, brain, tmp_path, options):
    file = tmp_path / "chat.csv"
    rows = ["home,ana,Morning", "home,ben,Hello", "dm,ana,Psst"]
    file.write_text("at,room,speaker,text\n" + "".join(f"{minute(-9)},{row}\n" for row in rows))
    brain.person("ana")
    brain.erase("ana")
    code, out, _ = cli("import", file, "--json", *options)
    assert (code, json.loads(out)["people"]) == (0, ["ben"])
    assert "ana" not in people(brain)
    assert [(room.id, room.members) for room in brain.rooms()] == [("home", ("ben",))]


def test_export_and_restore_carry_a_brain_over(cli, new_brain, tmp_path):
    source = new_brain()
    chat(source.room("home", ["ana", "ben"]), "ana: Morning", "ben: Hello")
    first, second = tmp_path / "first.jsonl", tmp_path / "second.jsonl"
    assert "holds nothing" in cli("export", first)[2]
    source.export(first)
    assert "Restored 2 messages, 3 people and 1 room" in cli("restore", first)[1]
    assert json.loads(cli("export", second, "--json")[1])["messages"] == 2
    assert "'ana' and 1 message" in cli("export", second, "--person", "ana")[1]
    assert cli("export", second, "--person", "ana", "--unheard")[0] == 0


def test_tick_works_off_what_status_counts(cli, home):
    chat(home, "ana: Morning", "ben: Hello", "mum: Hi")
    assert "3 messages to read" in cli("status")[1]
    done = json.loads(cli("tick", "--limit", 2, "--json")[1])
    assert (done["messages"], done["status"]["backlog"]) == (2, 1)
    assert "Done: messages 1" in cli("tick")[1]


def test_tick_all_takes_every_pending_brain(cli, new_brain, monkeypatch):
    brains = [new_brain(), new_brain()]
    for brain in brains:
        brain.room("home", ["ana"]).observe("ana", "Morning")
    ours = [Pending(tenant=brain.tenant, agent=brain.agent) for brain in brains]
    monkeypatch.setattr(Brain, "pending", lambda self, limit: ours)  # the server may be shared
    reports = json.loads(cli("tick", "--all", "--json")[1])
    assert [(r["tenant"], r["messages"]) for r in reports] == [(b.tenant, 1) for b in brains]


def test_tick_all_goes_on_past_a_brain_that_fails(cli, brain, new_tenant, driver, monkeypatch):
    stuck = brain.for_agent(brain.agent, new_tenant())
    for each in (stuck, brain):
        each.room("home", ["ana"]).observe("ana", "Morning")
    restoring = "MATCH (b:Brain {tenant: $tenant}) SET b.restoring = 'an archive'"
    driver.execute_query(restoring, tenant=stuck.tenant)
    ours = [Pending(tenant=each.tenant, agent=each.agent) for each in (stuck, brain)]
    monkeypatch.setattr(Brain, "pending", lambda self, limit: ours)
    code, out, err = cli("tick", "--all", "--json")
    assert (code, [report["tenant"] for report in json.loads(out)]) == (1, [brain.tenant])
    assert stuck.tenant in err
    assert "being restored" in " ".join(err.split())


def test_tick_sends_messages_to_the_named_model(cli, home, endpoint):
    home.observe("ana", "My sister Mia is coming on Friday")
    assert cli("tick", "--model", "tiny", "--base-url", endpoint.url)[0] == 0
    assert endpoint.requests[0]["model"] == "tiny"


def test_reread_gives_the_model_what_it_has_not_read_and_status_counts_the_calls(
    cli, brain, home, endpoint, driver
):
    home.observe("ana", "The boiler is broken")
    model = "--model", "tiny", "--base-url", endpoint.url
    assert "LLM" not in cli("status")[1]
    cli("tick", *model)
    driver.execute_query(
        "MATCH (m:Memory {tenant: $tenant}) REMOVE m.llm_version", tenant=brain.tenant
    )
    assert "Queued 1 message to read again." in cli("tick", "--reread", *model)[1]
    assert json.loads(cli("tick", "--reread", "--json", *model)[1])["reread"] == 0
    assert len(endpoint.requests) == 2
    assert re.search(r"LLM so far: 2 calls, [\d,]+ tokens in and \d+ out", cli("status")[1])


def test_recall_filters_by_time_and_speaker(cli, home):
    for n, speaker in enumerate(("ana", "ben", "ana")):
        home.observe(speaker, "The party is soon", id=str(n), at=minute(n))

    def found(*arguments):
        return {m["id"] for m in json.loads(cli("recall", "home", *arguments, "--json")[1])}

    assert found("party", "--since", minute(1)) == {"1", "2"}
    assert found("", "--speaker", "ana") == {"0", "2"}


def test_embedding_shows_its_progress_and_its_failure(cli, home, embedder):
    chat(home, "ana: Morning all", "ben: Hello there")
    assert "2 memories to embed" in cli("status", "--embedder", "local")[1]
    assert "2 memories still to embed" in cli("recall", "home", "hi", "--embedder", "local")[2]
    embedder.is_down = True
    code, out, _ = cli("tick", "--embedder", "local")
    assert (code, "out of order" in out) == (1, True)
    embedder.is_down = False
    done = json.loads(cli("tick", "--embedder", "local", "--json")[1])
    assert (done["embedded"], done["status"]["unembedded"]) == (2, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("recall", "hom", "party"), "has no room 'hom'. It has home."),
        (("recall", "home", "party", "--as-of", "2026-03-02"), "a time with an offset"),
        (("recall", "home", "party", "--since", "monday"), "--since takes a time"),
        (("tick", "--reread"), "give --model"),
        (("erase", "ana"), "give --yes"),
        (("restore", "no/such/file"), "There is no file"),
        (("tick", "--model", "tiny"), "give --base-url"),
        (("status", "--base-url", "anything"), "--base-url is unused"),
    ],
)
def test_a_mistake_names_its_fix(cli, home, monkeypatch, arguments, message):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    code, out, err = cli(*arguments)
    assert (code, out) == (1, "")
    assert message in err
