"""`Brain.local` and what needs a whole database to itself: migrations, and the installed demo."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import neo4j
import psutil
import pytest
from support import environment

from graphbrain import Brain, Config, DatabaseError, SchemaError
from graphbrain.graph import queries
from graphbrain.graph.server import ManagedServer, class_archive, java
from graphbrain.graph.server.home import Home, Launch, detach

CHECKOUT = Path(__file__).parents[1]
CLIENT = """
import sys, graphbrain
brain = graphbrain.Brain.local(sys.argv[1])
brain.person(sys.argv[2])
print("open", flush=True)
sys.stdin.read()
"""


def client(folder, person):
    command = [sys.executable, "-c", CLIENT, folder, person]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def db(action, folder, *options):
    command = [Path(sys.executable).with_name("graphbrain"), "db", action, "--path", folder]
    return subprocess.run([*command, *options], check=True, capture_output=True, text=True).stdout


def eventually(condition):
    deadline = time.monotonic() + 90
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.2)
    return condition()


def kill(process):
    def has_gone():
        try:
            return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
        except psutil.NoSuchProcess:
            return True

    process.kill()
    assert eventually(has_gone)


def listening(pid):
    sockets = psutil.Process(pid).net_connections()
    addresses = (c.laddr for c in sockets if c.status == psutil.CONN_LISTEN)
    return {f"{ip.removeprefix('::ffff:')}:{port}" for ip, port in addresses}


def watchdogs(folder):
    home = str(folder / "neo4j")
    return [p for p in psutil.process_iter(["cmdline"]) if (p.info["cmdline"] or [""])[-1] == home]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A brain that two processes created at the same moment, each adding a person."""
    folder = tmp_path_factory.mktemp("managed").resolve() / "Zoë's brain"
    with client(folder, "ana") as ana, client(folder, "ben") as ben:
        opened = [ana.stdout.readline(), ben.stdout.readline()]
    assert opened == ["open\n", "open\n"]
    yield folder
    ManagedServer(folder, Config()).stop()


@pytest.fixture
def managed(folder):
    server = ManagedServer(folder, Config())
    server.acquire()
    yield server
    server.release()


@pytest.fixture
def admin(managed):
    with neo4j.GraphDatabase.driver(managed.status().uri, auth=("neo4j", managed.password())) as d:
        yield d
        d.execute_query("MATCH (s:GraphbrainSchema) SET s.version = 1")


def test_processes_that_open_one_folder_share_one_server(folder):
    with Brain.local(folder) as brain:
        assert [person.id for person in brain.people()] == ["agent", "ana", "ben"]
        assert json.loads(db("status", folder, "--json"))["clients"] == 1


def test_the_server_is_private_and_reports_to_nobody(folder, managed):
    status = managed.status()
    process = psutil.Process(status.pid)
    assert listening(status.pid) == {status.uri.removeprefix("bolt://")}
    assert Path(status.password_file).stat().st_mode & 0o777 == 0o600
    printed = db("start", folder)
    assert status.uri in printed
    assert managed.password() not in printed + " ".join(process.cmdline())
    with Brain.local(folder) as brain:
        settings = "SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value"
        assert brain.cypher(settings) == [{"value": "false"}] * 2


def test_the_server_keeps_its_plans_while_the_graph_grows(folder):
    with Brain.local(folder) as brain:
        setting = "SHOW SETTINGS 'dbms.cypher.min_replan_interval' YIELD value"
        assert brain.cypher(setting) == [{"value": "1h"}]


def test_a_newer_database_is_refused_untouched(folder, admin):
    admin.execute_query("MATCH (s:GraphbrainSchema) SET s.version = 99")
    last_commit = "SHOW DATABASE neo4j YIELD lastCommittedTxn"
    everything = "MATCH (n) RETURN properties(n) ORDER BY elementId(n)"
    before = [admin.execute_query(query).records for query in (last_commit, everything)]
    with pytest.raises(SchemaError, match=r"version 99.*Upgrade graphbrain"):
        Brain.local(folder)
    assert [admin.execute_query(query).records for query in (last_commit, everything)] == before


def test_many_who_start_at_once_run_each_migration_once(admin, tmp_path, monkeypatch):
    constraints = "SHOW CONSTRAINTS YIELD name RETURN name ORDER BY name"
    names = admin.execute_query(constraints).records
    admin.execute_query("MATCH (s:GraphbrainSchema) DELETE s")
    for (name,) in names:
        admin.execute_query(f"DROP CONSTRAINT {name}")
    shutil.copytree(queries.ROOT, tmp_path / "cypher")
    probe = len([*queries.ROOT.glob("migrations/*.cypher")]) + 1
    (tmp_path / f"cypher/migrations/{probe:03d}_probe.cypher").write_text("CREATE (:Migrated);")
    monkeypatch.setattr(queries, "ROOT", tmp_path / "cypher")

    with ThreadPoolExecutor(6) as pool:
        brain, *_ = pool.map(lambda _: Brain(admin), range(6))
    assert admin.execute_query(constraints).records == names
    result = "MATCH (s:GraphbrainSchema) RETURN s.version AS version, COUNT { (:Migrated) } AS runs"
    assert brain.cypher(result) == [{"version": probe, "runs": 1}]


@pytest.mark.parametrize("source", ["folder", "git"])
def test_the_demo_runs_when_installed_outside_the_checkout(folder, server, tmp_path, source):
    if source == "git" and not (CHECKOUT / ".git").exists():
        pytest.skip("this is not a git checkout")
    project = f"git+{CHECKOUT.as_uri()}" if source == "git" else CHECKOUT
    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "wheel", *offline, "--wheel-dir", tmp_path, project], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", *offline, "--target", tmp_path / "site", wheel], check=True)
    assert (tmp_path / "site/graphbrain/graph/server/jars.txt").is_file()
    # The suite's server has these queries planned already, but the demo leaves a tenant behind.
    output = subprocess.run(
        [
            tmp_path / "site/bin/graphbrain",
            "demo",
            *([] if server.disposable else ["--path", folder]),
        ],
        env=environment(server) | {"PYTHONPATH": str(tmp_path / "site"), "COLUMNS": "250"},
        cwd=tmp_path,
        check=True,
        capture_output=True,
        text=True,
    ).stdout
    assert output.count('status="strained"') == 1
    assert "graphbrain view --agent juno --tenant demo-" in output.splitlines()[-1]
    assert output.count('<social_world viewer="Ana" now=') == 2


def test_an_open_brain_outlives_a_killed_server_whose_port_is_then_taken(folder, managed):
    with Brain.local(folder, agent="survivor") as brain, socket.socket() as squatter:
        brain.person("cleo")
        before = managed.status()
        for process in [*watchdogs(folder), psutil.Process(before.pid)]:
            kill(process)
        squatter.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        squatter.bind(("127.0.0.1", int(before.uri.rpartition(":")[2])))
        squatter.listen()
        assert [person.id for person in brain.people()] == ["cleo", "survivor"]
        assert managed.status().uri != before.uri


def test_neo4j_browser_is_served_on_loopback_once_asked_for(folder, managed):
    with Brain.local(folder) as brain:
        assert managed.status().browser is None
        status = json.loads(db("browser", folder, "--no-open", "--json"))
        assert "ana" in [person.id for person in brain.people()]  # it has outlived the restart
    page, bolt = urlsplit(status["browser"]), status["uri"].removeprefix("bolt://")
    assert listening(status["pid"]) == {bolt, f"127.0.0.1:{page.port}"}
    with closing(HTTPConnection(page.netloc)) as http:
        http.request("GET", page.path)
        response = http.getresponse()
        assert b"Neo4j Browser" in response.read()
    assert response.headers["Content-Security-Policy"] == (
        f"default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval' ws://{bolt}"
    )
    managed.serve_browser()
    assert managed.status().pid == status["pid"]


def test_the_server_stops_by_itself_after_its_last_client_dies(folder):
    db("stop", folder)
    server = ManagedServer(folder, Config())
    assert server.status() is None
    with Brain.local(folder, config=Config(idle_timeout=timedelta(seconds=1))):
        pid = server.status().pid
        assert len(listening(pid)) == 1  # Neo4j Browser does not outlast a stop
        for watchdog in watchdogs(folder):
            kill(watchdog)  # the next client replaces it
        last = client(folder, "dev")
        assert last.stdout.readline() == "open\n"
    with last:
        time.sleep(3)
        assert server.status().pid == pid
        last.kill()
    assert eventually(lambda: server.status() is None and not watchdogs(folder))


def test_a_recorded_pid_that_now_belongs_to_another_program_is_left_alone(tmp_path):
    (tmp_path / "neo4j/clients").mkdir(parents=True)
    record = {"pid": os.getpid(), "port": 1, "idle_seconds": 1, "marker": "-Dgone", "ready": True}
    (tmp_path / "neo4j/launch.json").write_text(json.dumps(record))
    assert db("stop", tmp_path).startswith("No Neo4j is running")


def test_a_server_that_cannot_start_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DatabaseError, match="Cannot run Neo4j in"):
        Brain.local(tmp_path / "file")
    (tmp_path / "neo4j/data/databases/system").mkdir(parents=True)
    with pytest.raises(DatabaseError, match="Cannot read the password"):
        Brain.local(tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no exec")
def test_a_process_in_the_middle_of_its_exec_is_not_taken_for_dead(tmp_path):
    again = 'exec sh -c "$0" "$0" marker'
    pid = detach(["sh", "-c", again, again, "marker"], tmp_path, tmp_path / "log")
    launch = Launch(pid, port=0, idle_seconds=0, marker="marker")
    try:
        assert all(launch.process() for _ in range(100))
    finally:
        psutil.Process(pid).kill()


def test_a_folder_copied_while_its_server_runs_does_not_reach_the_original(
    folder, managed, tmp_path
):
    (tmp_path / "neo4j" / "clients").mkdir(parents=True)
    shutil.copy(folder / "neo4j" / "launch.json", tmp_path / "neo4j")
    copy = ManagedServer(tmp_path, Config())
    assert copy.status() is None
    copy.stop()
    assert managed.status() is not None


def test_a_start_lists_its_classes_until_there_is_an_archive_for_this_java_and_these_jars(tmp_path):
    home, program = Home(tmp_path), java.executable()
    (jar := tmp_path / "empty.jar").write_bytes(b"PK\5\6" + bytes(18))
    assert class_archive.options(home, program, tmp_path) == ["-XX:DumpLoadedClassList=classes.txt"]
    (tmp_path / "classes.txt").write_text(f"java/lang/Object\n@lambda-proxy {'x' * 5_000}\n@lam")
    class_archive.build(program, tmp_path)
    (option,) = class_archive.options(home, program, tmp_path)
    subprocess.run([program, "-Xshare:on", option, "-cp", jar, "-version"], check=True)
    os.utime(jar, ns=(0, 0))
    assert class_archive.options(home, program, tmp_path) != [option]
