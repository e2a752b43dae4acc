"""The brain that the viewer's tests look at, and a client of its routes."""

from datetime import UTC, datetime

from conftest import RUN
from starlette.testclient import TestClient

from graphbrain import EVERYONE, Brain
from graphbrain.cli.demo import tell_story
from graphbrain.viewer import create_app

HOSTILE = "<img src=x onerror=alert(1)>"
TOKEN = "t" * 32


def story(driver, name):
    """The demo's story, in which Rosa heard of neither Ana's romance nor her quarrel with Ben."""
    brain = Brain(driver, agent="juno", tenant=f"{RUN}-{name}")
    brain.person("eve", HOSTILE)
    brain.relate("eve", HOSTILE, of="ana", audience=EVERYONE)
    brain.room(HOSTILE, members=["eve", "ana"]).observe("eve", f"The meeting is at 3pm. {HOSTILE}")
    brain.room("square", public=True).observe("ana", "Good morning")
    brain.room("old", members=["ana", "gone"]).observe("ana", "Hello")
    brain.erase("gone")
    _, siblings = tell_story(brain, datetime.now(UTC))
    siblings.observe("ben", "The concert is at 8pm")
    return brain


def client(brain, **options):
    headers = {"Authorization": f"Bearer {TOKEN}"}
    app = create_app(brain, TOKEN, **options)
    return TestClient(app, base_url="http://127.0.0.1", headers=headers)
