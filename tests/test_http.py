"""`graphbrain serve`, as a real process on loopback."""

import json
import os
import re
import subprocess
import sys
import time
import uuid
from http.client import HTTPConnection
from pathlib import Path

import pytest
from conftest import RUN
from support import blocks, environment

from graphbrain.http.routes import SERVED

BIN = Path(sys.executable).parent
TOKENS = {name: f"{name}-token-0123456789" for name in ("a", "b", "fuzz", "docs")}


class Api:
    def __init__(self, port):
        self.port, self.url = port, f"http://127.0.0.1:{port}"

    def send(self, method, path, body=None, token="a", **headers):
        if token:
            headers["Authorization"] = f"Bearer {TOKENS.get(token, token)}"
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, {"Content-Type": "application/json"} | headers)
        with connection.getresponse() as reply:
            return reply.status, json.load(reply)

    def __call__(self, call, token="a", **body):
        status, reply = self.send("POST", f"/v1/{call}", json.dumps(body), token)
        assert status == 200, reply
        return reply


@pytest.fixture(scope="module")
def api(server, driver, tmp_path_factory):
    file, run = tmp_path_factory.mktemp("http") / "tokens.toml", uuid.uuid4().hex[:8]
    file.write_text("".join(f'"{RUN}-{run}-{name}" = "{t}"\n' for name, t in TOKENS.items()))
    command = [BIN / "graphbrain", "serve", "--port=0", f"--tokens={file}", "--tick=1"]
    with subprocess.Popen(command, env=environment(server), stdout=subprocess.PIPE) as process:
        try:
            yield Api(int(re.search(rb":(\d+),", process.stdout.readline())[1]))
        finally:
            process.terminate()


def test_every_call_is_served_but_those_that_leave_the_tenant(brain, home):
    owners = {"brain": brain, "room": home, "turn": home.prepare("ana", "Hello")}
    unserved = {
        f"{owner}.{name}"
        for owner, calls in SERVED.items()
        for thing in [owners.get(owner) or getattr(brain, owner)]
        for name in dir(thing)
        if name[0] != "_" and callable(getattr(thing, name)) and name not in calls.split()
    }
    local = "close connect cypher delete export for_agent local pending restore to_networkx".split()
    assert unserved == {"turn.ask", "brain.worker", *(f"brain.{name}" for name in local)}


def test_a_room_can_be_deleted_over_http(api):
    api("brain/room", id="home", members=["ana"])
    api("room/observe", room="home", speaker="ana", text="Hello")
    assert api("brain/erase", person="ana", dry_run=True)["would_delete"][0]["text"] == "Hello"
    assert api("brain/delete_room", id="home")["messages"] == 1
    assert api("brain/rooms") == []


def test_a_conversation_over_http(api):
    assert api("brain/room", id="a/b ü", members=["ana", "ben"])["members"] == ["ana", "ben"]
    api("brain/relate", a="ana", role="sister", of="ben", audience={"room": "a/b ü"})
    api("brain/remember", text="The gate code is 4417", audience="everyone")
    lines = [{"speaker": "ana", "text": "The party is at 7pm", "at": "2026-03-02T09:00:00+01:00"}]
    (said,) = api("room/observe_many", room="a/b ü", messages=lines)
    api("room/share", room="a/b ü", id=said["id"], people=["cy"])
    assert api("room/who_knows", room="a/b ü", id=said["id"]) == ["ana", "ben", "cy"]
    api("mental_model/record", signal={"person": "ana", "key": "tired", "audience": ["ana"]})
    assert api("mental_model/project", person="ana")["beliefs"]["ana.tired"] is True
    ask = {"room": "a/b ü", "viewer": "ben", "text": "Ana, party, gate?", "budget": {"agent": 0}}
    prompt = api("room/context", **ask)["prompt"]
    assert all(part in prompt for part in ('role="sister"', "7pm", "4417"))
    api("room/join", room="a/b ü", people=["dev"])
    assert "7pm" not in api("room/context", **ask)["prompt"]
    assert "reason" in api("inner_life/tick", room="a/b ü")

    deadline = time.monotonic() + 60
    while api("brain/status")["backlog"] and time.monotonic() < deadline:
        time.sleep(0.2)
    assert api("brain/status")["backlog"] == 0


def test_recent_facts_and_filtered_recall_keep_to_the_audience(api):
    def call(name, **body):
        return api(f"{name}?agent=facts", **body)

    def texts(name, **body):
        return [item["text"] for item in call(f"room/{name}", room="home", **body)]

    call("brain/room", id="home", members=["ana", "ben"])
    allergy, bins, secret = "I'm allergic to nuts", "The bins are out", "I'm vegan"
    call("room/observe", room="home", speaker="ana", text=allergy, at="2026-03-02T09:00Z")
    call("room/observe", room="home", speaker="ben", text=bins, at="2026-03-03T09:00Z")
    call("room/observe", room="home", speaker="ana", text=secret, heard_by=["ana"])

    assert texts("recent") == [allergy, bins]
    assert texts("recent", n=1) == [bins]
    assert texts("facts", about="ana") == [f"ana: {allergy}"]
    assert texts("facts", kind="promise") == texts("facts", present=["stranger"]) == []
    assert texts("recall", text="", speaker="ana") == [allergy]
    assert texts("recall", text="", since="2026-03-03T00:00Z") == [bins]
    assert isinstance(call("brain/reread"), int)
    wrong = json.dumps({"room": "home", "kind": "rumour"})
    assert api.send("POST", "/v1/room/facts?agent=facts", wrong)[0] == 422


def test_a_token_reaches_one_tenant_and_a_query_picks_the_agent(api):
    api("brain/person?agent=other", id="zed")
    assert [p["id"] for p in api("brain/people?agent=other")] == ["other", "zed"]
    assert api("brain/people?agent=other", token="b") == []


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ({"token": None}, 401, "Authorization"),
        ({"token": "wrong"}, 401, "Authorization"),
        ({"Host": "example.test"}, 403, "Host"),
        ({"Origin": "http://example.test"}, 403, "another site"),
        ({"body": " " * (4 * 2**20 + 1)}, 413, "4,194,304 bytes"),
        ({"body": "{"}, 422, "JSON"),
        ({"body": '{"id": "x", "tenant": "b"}'}, 422, "tenant"),
        ({"body": '{"id": " "}'}, 422, "id is blank"),
        ({"body": '{"id": "\\ud800"}'}, 422, "id"),
        ({"body": '{"id": "attic"}'}, 404, "no room 'attic'"),
        ({"Content-Type": "text/plain"}, 422, "Content-Type"),
        ({"path": "/v1/brain/room?agnet=juno"}, 422, "'agnet'"),
        ({"path": "/v1/mood/current", "body": '{"at": "2024"}'}, 422, "isoformat"),
        ({"path": "/v1/brain/cypher"}, 404, "Not Found"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_its_cause(api, options, status, cause):
    got, reply = api.send("POST", **{"path": "/v1/brain/room", "body": '{"id": "x"}'} | options)
    assert (got, cause in reply["error"]) == (status, True), reply


def test_health_needs_no_token(api):
    assert api.send("GET", "/health", token=None) == (200, {"status": "ok"})


def test_the_docs_requests_work(api):
    given = {"API": api.url, "GRAPHBRAIN_TOKEN": TOKENS["docs"], "no_proxy": "127.0.0.1"}
    (script,) = blocks("docs/guides/http.md", "sh")
    done = subprocess.run(["bash", "-ec", script], env=os.environ | given, capture_output=True)
    assert b"Dinner is at seven</memory>" in done.stdout, done.stderr


def test_schemathesis_finds_no_server_error(api, tmp_path):
    api("brain/room", token="fuzz", id="home", members=["ana", "ben"])
    api("room/observe", token="fuzz", room="home", speaker="ana", text="Hello Ben", id="ben")
    command = [BIN / "schemathesis", "run", f"{api.url}/openapi.json", "--seed=1", "--warnings=off"]
    command += ["--checks=not_a_server_error,response_schema_conformance", "--phases=fuzzing"]
    command += [f"--max-examples={os.environ.get('EXAMPLES', 2)}"]
    command += ["-H", f"Authorization: Bearer {TOKENS['fuzz']}"]
    hooks = str(Path(__file__).with_name("fuzzing_hooks.py"))
    given = os.environ | {"no_proxy": "127.0.0.1", "SCHEMATHESIS_HOOKS": hooks}
    done = subprocess.run(command, cwd=tmp_path, env=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('a = "short"', "16 or more"),
        (f'a = "{"x" * 16}"\nb = "{"x" * 16}"', "another's token"),
        ("a: b", "Cannot read"),
        ("", "empty"),
    ],
)
def test_a_bad_file_of_tokens_is_refused(cli, tmp_path, text, cause):
    (tmp_path / "tokens").write_text(text)
    code, _, error = cli("serve", "--port=0", "--tokens", tmp_path / "tokens")
    assert (code, cause in error) == (1, True)
