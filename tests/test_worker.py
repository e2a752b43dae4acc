"""The worker, and the settings that commands share."""

import logging
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from support import chat, environment
from typer.main import get_command

from graphbrain import AsyncBrain, Brain, Pending
from graphbrain.cli import app
from graphbrain.cli.chat import assistant_config
from graphbrain.cli.configuring import brain_config


def eventually(condition):
    for _ in range(1_200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def is_pending(brain):
    return Pending(tenant=brain.tenant, agent=brain.agent) in brain.pending(10**9)


def count(brain, label):
    query = f"MATCH (n:{label} {{tenant: $tenant, agent: $agent}}) RETURN count(n) AS n"
    return brain.cypher(query)[0]["n"]


def test_a_worker_ticks_closes_conversations_forgets_and_reflects(new_brain, clock):
    brain = new_brain(forget_below=0.05)
    dm, threads = brain.room("dm", ["ana"]), threading.active_count()
    with brain.worker(every=0.02):
        chat(dm, "ana: ok", "juno: How was the hike?")
        dm.observe("ana", "Lovely")
        assert eventually(lambda: brain.status().backlog == 0 and not is_pending(brain))
        assert (count(brain, "Case"), brain.hygiene.reflections()) == (0, [])
        clock.advance(hours=3)
        assert eventually(lambda: count(brain, "Case") == 1)
        for text in ("I weeded the garden", "Snails got into the garden", "The garden needs rain"):
            dm.observe("ana", text)
            clock.advance(days=1)
        assert eventually(brain.hygiene.reflections)
        clock.advance(days=400)
        assert eventually(lambda: "ok" not in [memory.text for memory in dm.recent()])
    assert threading.active_count() == threads


def test_pending_knows_of_strategy_and_hygiene(new_brain, clock):
    for settings, lines in (
        ({"strategy": False, "max_memories": 0}, ["juno: Hi"]),
        ({}, ["juno: Hi", "ana: Hi"]),
    ):
        brain = new_brain(**settings)
        chat(brain.room("dm", ["ana"]), *lines)
        brain.tick()
        assert not is_pending(brain)
        clock.advance(days=1)
        assert is_pending(brain)
        brain.tick()
        assert not is_pending(brain)


def test_a_worker_outlives_a_failure_and_leaves_other_brains_alone(
    brain, home, new_brain, driver, caplog
):
    other = new_brain()
    for room in (home, other.room("home", ["ana"])):
        room.observe("ana", "Hello")
    mark = "MATCH (b:Brain {tenant: $tenant}) SET b.restoring = $mark"
    driver.execute_query(mark, tenant=brain.tenant, mark="an archive")
    with caplog.at_level(logging.ERROR, "graphbrain.worker"), brain.worker(every=0.02):
        assert eventually(lambda: "being restored" in caplog.text)
        driver.execute_query(mark, tenant=brain.tenant, mark=None)
        assert eventually(lambda: brain.status().backlog == 0)
    assert other.status().backlog == 1


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_a_worker_can_be_awaited(brain, home, driver):
    home.observe("ana", "Hello")
    async with AsyncBrain(driver, agent="juno", tenant=brain.tenant).worker(every=0.02):
        assert eventually(lambda: brain.status().backlog == 0)


def test_the_command_works_by_a_file_of_settings_until_it_is_stopped(brain, home, server, tmp_path):
    tables = "[config]\nmax_memories = 0\n[worker]\nevery = 0.05"
    (tmp_path / "graphbrain.toml").write_text(f'agent="juno"\ntenant="{brain.tenant}"\n{tables}')
    home.observe("ana", "ok")
    command = [Path(sys.executable).with_name("graphbrain"), "worker"]
    with subprocess.Popen(command, env=environment(server), cwd=tmp_path) as process:
        assert eventually(lambda: home.recent() == [])
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 0


def test_an_option_beats_a_variable_which_beats_the_file(cli, home, tmp_path, monkeypatch):
    file, opened, connect = tmp_path / "own.toml", [], Brain.connect
    text = 'agent = "x"\r\n[config]\r\nmax_dyads = 1\r\nmax_inferences = 1\r\nquiet_hours = []'
    file.write_text(text, encoding="utf-8-sig")
    monkeypatch.setenv("GRAPHBRAIN_CONFIG__MAX_DYADS", "2")
    monkeypatch.setattr(Brain, "connect", lambda *a, **k: opened.append(k) or connect(*a, **k))
    assert cli("status", "--config", file)[0] == 0
    config = opened[0]["config"]
    assert (opened[0]["agent"], config.max_dyads, config.max_inferences, config.quiet_hours) == (
        "juno",
        2,
        1,
        None,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("modle = 'x'", "modle"),
        ("[config]\nhonor_requests = true", "honor_requests"),
        ("[worker]\nevry = 1", "has no setting 'evry'"),
        ("[worker]\nevery = [1]", "'every' takes one value"),
        ("_env_prefix = 'X'", "no setting '_env_prefix'"),
        ("honour_requests = true", "'honour_requests' belongs under [config]"),
        ("agent = ", "Cannot use the settings"),
        (None, "No such file"),
    ],
)
def test_a_wrong_setting_is_named(cli, tmp_path, text, cause):
    if text:
        (tmp_path / "own.toml").write_text(text)
    code, _, error = cli("worker", "--config", tmp_path / "own.toml")
    assert (code, cause in error) == (1, True)


@pytest.fixture
def options(tmp_path):
    """Gives the options that a command would run with, by a file of settings in `tmp_path`."""

    def parse(text, command, *arguments):
        (tmp_path / "own.toml").write_text(text)
        arguments = [*arguments, "--config", str(tmp_path / "own.toml")]
        return get_command(app).commands[command].make_context(command, arguments).params

    yield parse
    brain_config.set(None)


def test_a_variable_beats_a_commands_table(options, monkeypatch):
    text = 'tenant = "top"\n[worker]\ntenant = "table"'
    assert options(text, "worker")["tenant"] == "table"
    monkeypatch.setenv("GRAPHBRAIN_TENANT", "variable")
    assert options(text, "worker")["tenant"] == "variable"
    monkeypatch.setenv("GRAPHBRAIN_WORKER__TENANT", "own variable")
    assert options(text, "worker")["tenant"] == "own variable"
    assert options(text, "worker", "--tenant", "option")["tenant"] == "option"


@pytest.mark.parametrize(
    ("text", "variable", "flags", "expected"),
    [
        ("", "", [], True),
        ("[config]\nhonour_requests = false", "", [], False),
        ("[bot]\nhonour_requests = false", "", [], False),
        ("[bot]\nhonour_requests = true", "false", [], False),
        ("[bot]\nhonour_requests = false", "true", [], True),
        ("", "false", ["--honour-requests"], True),
    ],
)
def test_a_bot_honours_requests_unless_told_not_to(
    options, monkeypatch, text, variable, flags, expected
):
    monkeypatch.setenv("GRAPHBRAIN_CONFIG__HONOUR_REQUESTS", variable)
    given = options(text, "bot", "slack", *flags)["honour_requests"]
    assert assistant_config(given).honour_requests is expected


def test_a_commands_table_takes_lists_and_paths_from_the_files_folder(options, tmp_path):
    assert options('[mcp]\nmembers = ["ana", "ben"]', "mcp")["members"] == "ana,ben"
    served = options('[serve]\npath = "brain"\ntokens = "t.toml"\nallow_host = "a.test"', "serve")
    assert Path(served["path"]) == tmp_path / "brain"
    assert Path(served["tokens"]) == tmp_path / "t.toml"
    assert list(served["allow_host"]) == ["a.test"]
