"""Runs pytest, with these arguments, on a current Neo4j whose default language is Cypher 25.

The server lives on loopback for this run only. Maven fetches its jars, and so `mvn` is needed.
"""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import neo4j

from graphbrain.graph.server import START_SECONDS, USERNAME, jars, java
from graphbrain.graph.server.home import Home

VERSION = "2026.08.1"
POM = f"""\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>graphbrain</groupId><artifactId>current-neo4j</artifactId><version>0</version>
  <dependencies><dependency>
    <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{VERSION}</version>
  </dependency></dependencies>
</project>
"""
SETTINGS = """\
db.query.default_language=CYPHER_25
dbms.fleet_manager.enabled=false
# Without this, it broadcasts on the local network.
server.fleet_discovery.enabled=false
"""
IDENTITY = """
CALL dbms.components() YIELD name, versions WHERE name = 'Neo4j Kernel' RETURN versions[0]
"""
LANGUAGE = "SHOW HOME DATABASE YIELD defaultLanguage"


def library():
    """The folder of the release's jars. It appears only once it is whole."""
    folder = jars._cache() / f"neo4j-{VERSION}"
    if not folder.exists():
        if not (mvn := shutil.which("mvn")):
            sys.exit(f"Install Maven: `mvn` fetches Neo4j {VERSION}, once")
        print(f"Fetching Neo4j {VERSION} (once)", flush=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, prefix="partial-") as scratch:
            Path(scratch, "pom.xml").write_text(POM, encoding="utf-8")
            goal = ["dependency:copy-dependencies", "-DincludeScope=runtime"]
            options = ["--batch-mode", "--quiet", "--strict-checksums", "-Dmdep.prependGroupId"]
            if subprocess.run([mvn, *options, *goal], cwd=scratch).returncode:
                sys.exit(f"Maven could not fetch Neo4j {VERSION}")
            Path(scratch, "target", "dependency").rename(folder)
    return folder


@contextmanager
def serving(home):
    """Starts the server with the managed one's settings and ours, and gives (uri, auth)."""
    command = [java.executable(), "-Dfile.encoding=UTF-8", "-cp", str(library() / "*")]
    port, conf = java._free_port(0), home.path / "conf"
    settings = java._SETTINGS.format(port=port, page_cache_mb=256) + java._NO_HTTP + SETTINGS
    conf.mkdir()
    (conf / "neo4j.conf").write_text(settings, encoding="utf-8")
    java._set_password(home, command)
    uri, auth = f"neo4j://127.0.0.1:{port}", (USERNAME, home.password.read_text(encoding="utf-8"))
    command += [
        "-Xmx1g",
        "-XX:TieredStopAtLevel=1",  # it lives too briefly to repay the optimising compiler
        "-XX:ReservedCodeCacheSize=256m",
        *(f"--add-opens=java.base/{p}=ALL-UNNAMED" for p in ("java.nio", "java.io", "sun.nio.ch")),
        "org.neo4j.server.Neo4jCommunity",
        f"--home-dir={home.path}",
        f"--config-dir={conf}",
        "--console-mode",
    ]
    with home.console.open("wb") as log:
        server = subprocess.Popen(
            command, cwd=home.path, env=java._environment(home.path), stdout=log, stderr=log
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while " Started." not in (output := home.console.read_text("utf-8", "replace")):
            if server.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"Neo4j {VERSION} did not start:\n{output}")
            time.sleep(0.2)
        yield uri, auth
    finally:
        server.kill()  # its data is thrown away
        server.wait()


def verify(uri, auth):
    with neo4j.GraphDatabase.driver(uri, auth=auth) as driver:
        version = driver.execute_query(IDENTITY).records[0][0]
        language = driver.execute_query(LANGUAGE).records[0][0]
    if (version, language) != (VERSION, "CYPHER 25"):
        sys.exit(f"Expected Neo4j {VERSION} with CYPHER 25, and found {version} with {language}")
    print(f"Neo4j {version} at {uri}, with {language} as its default", flush=True)


def main():
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server is stopped
    with (
        TemporaryDirectory(prefix="graphbrain-") as folder,
        serving(Home(Path(folder))) as (uri, auth),
    ):
        verify(uri, auth)
        login = {"NEO4J_URI": uri, "NEO4J_USERNAME": auth[0], "NEO4J_PASSWORD": auth[1]}
        environment = os.environ | login | {"GRAPHBRAIN_TEST_DISPOSABLE": "1"}
        pytest = [sys.executable, "-m", "pytest", *sys.argv[1:]]
        return subprocess.run(pytest, env=environment).returncode


if __name__ == "__main__":
    sys.exit(main())
