"""One real Neo4j for the whole suite, and a tenant of its own for each test."""

import json
import os
import uuid
from dataclasses import dataclass
from datetime import timedelta

import neo4j
import pytest
from scripted_llm import ScriptedLLM
from support import Clock

from graphbrain import Brain, Config
from graphbrain.graph.server import ManagedServer, java

RUN = f"test-{uuid.uuid4().hex[:12]}"

# The servers that the suite starts live too briefly to repay Java's optimising compiler, and
# have no spare core for a concurrent garbage collector. Planning makes much short-lived garbage,
# which a large young generation collects less often.
JAVA_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC -Xmn300m"
os.environ.setdefault("JAVA_TOOL_OPTIONS", JAVA_OPTIONS)
# The suite sends more shapes of statement than Neo4j keeps plans for by default.
MORE_PLANS = "server.memory.query_cache.per_db_cache_num_entries=3000\n"


@dataclass
class Server:
    uri: str
    auth: tuple
    disposable: bool
    """Whether it was started for the suite, which so may touch more than its own tenants."""


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that parallel workers end together."""
    items.sort(key=lambda item: item.path.stem not in ("test_managed_server", "test_audience_rule"))


def docker_runs():
    try:
        import docker

        return docker.from_env(timeout=5).ping()
    except Exception:
        return False


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    if uri := os.environ.get("NEO4J_URI"):
        auth = os.environ.get("NEO4J_USERNAME", "neo4j"), os.environ.get("NEO4J_PASSWORD", "")
        yield Server(uri, auth, disposable="GRAPHBRAIN_TEST_DISPOSABLE" in os.environ)
    elif docker_runs():
        from testcontainers.community.neo4j import Neo4jContainer

        with Neo4jContainer("neo4j:5.26-community") as container:
            auth = container.username, container.password
            yield Server(container.get_connection_url(), auth, disposable=True)
    else:
        # Parallel workers share the server, which stops by itself after the last of them.
        base = tmp_path_factory.getbasetemp()
        folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "server"
        managed = ManagedServer(folder, Config(idle_timeout=timedelta(seconds=5), heap_mb=2_000))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(java, "_SETTINGS", java._SETTINGS + MORE_PLANS)
            uri = f"bolt://127.0.0.1:{managed.acquire()}"
        yield Server(uri, ("neo4j", managed.password()), disposable=True)
        managed.release()


@pytest.fixture(scope="session")
def driver(server):
    with neo4j.GraphDatabase.driver(server.uri, auth=server.auth) as driver:
        yield driver
        if not server.disposable:
            with driver.session() as session:
                session.run(
                    "MATCH (n) WHERE n.tenant STARTS WITH $run "
                    "CALL (n) { DETACH DELETE n } IN TRANSACTIONS",
                    run=RUN,
                ).consume()


@pytest.fixture
def new_tenant(driver):
    return lambda: f"{RUN}-{uuid.uuid4().hex[:12]}"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def new_brain(driver, new_tenant, clock):
    def new_brain(llm=None, embedder=None, **settings):
        config = Config(**settings)
        return Brain(
            driver,
            agent="juno",
            tenant=new_tenant(),
            llm=llm,
            embedder=embedder,
            config=config,
            clock=clock,
        )

    return new_brain


@pytest.fixture
def brain(new_brain):
    return new_brain()


@pytest.fixture
def endpoint(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    scripted = ScriptedLLM()
    yield scripted
    scripted.close()


@pytest.fixture
def home(brain):
    return brain.room("home", members=["ana", "ben", "mum"])


@pytest.fixture
def cli(server, brain, monkeypatch, capsys):
    """Runs the command on `brain`'s tenant and gives (exit code, stdout, stderr)."""
    from graphbrain.cli import main

    monkeypatch.setenv("NEO4J_URI", server.uri)
    monkeypatch.setenv("NEO4J_USERNAME", server.auth[0])
    monkeypatch.setenv("NEO4J_PASSWORD", server.auth[1])

    def run(*arguments):
        scope = ["--agent", brain.agent, "--tenant", brain.tenant]
        monkeypatch.setattr("sys.argv", ["graphbrain", *map(str, arguments), *scope])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        code = stop.value.code
        return (1, out, err + code) if isinstance(code, str) else (code, out, err)

    return run


@pytest.fixture
def run_import(cli):
    """Runs an import that must succeed, and gives its report."""

    def run(path, *options):
        code, out, err = cli("import", path, "--timezone", "UTC", "--json", *options)
        assert code == 0, err
        return json.loads(out)

    return run
