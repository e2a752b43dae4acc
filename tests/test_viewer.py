"""`graphbrain view`, run as a command, and read over HTTP and in Chromium."""

import json
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from http.client import HTTPConnection
from urllib.parse import parse_qs, urlsplit

import pytest
from conftest import RUN
from playwright.sync_api import expect, sync_playwright
from support import environment

from graphbrain import EVERYONE, Brain
from graphbrain.cli.demo import QUESTION, tell_story
from graphbrain.viewer import rings
from graphbrain.viewer.visibility import Sight

HOSTILE = "<img src=x onerror=alert(1)>"
ROUTES = "brain listeners rings inferred person prompt mood".split()
ANYTHING = {"room": "family", "centre": "ana", "person": "ben", "speaker": "ana", "hours": 1}
FLAGS = ["--disable-gpu", "--disable-quic"]  # Playwright itself turns off background networking


@pytest.fixture(scope="module")
def story(driver):
    """The demo's story, in which Rosa heard of neither Ana's romance nor her quarrel with Ben."""
    brain = Brain(driver, agent="juno", tenant=f"{RUN}-viewer")
    brain.person("eve", HOSTILE)
    brain.relate("eve", HOSTILE, of="ana", audience=EVERYONE)
    brain.room(HOSTILE, members=["eve", "ana"]).observe("eve", f"The meeting is at 3pm. {HOSTILE}")
    brain.room("square", public=True).observe("ana", "Good morning")
    brain.room("old", members=["ana", "gone"]).observe("ana", "Hello")
    brain.erase("gone")
    _, siblings = tell_story(brain, datetime.now(UTC))
    siblings.observe("ben", "The concert is at 8pm")
    return brain


@pytest.fixture(scope="module")
def link(server, story):
    command = [sys.executable, "-c", "from graphbrain.cli import main; main()", "view", "ana"]
    command += ["--no-browser", "--agent", story.agent, "--tenant", story.tenant]
    with subprocess.Popen(command, env=environment(server), stdout=subprocess.PIPE) as process:
        yield process.stdout.readline().decode().strip()
        process.terminate()


@pytest.fixture
def send(link):
    url = urlsplit(link)
    (token,) = parse_qs(url.fragment)["token"]

    def send(path, body=None, **headers):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"} | headers
        connection = HTTPConnection(url.netloc, timeout=60)
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, path, content, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    return send


@pytest.fixture
def ask(send):
    def ask(route, **body):
        response = send(f"/api/{route}", body)
        assert response.status == 200, response.text
        return json.loads(response.text)

    return ask


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on the PATH")
    with sync_playwright() as playwright:
        expect.set_options(timeout=30_000)
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def page(browser, link):
    """It must raise no error, open no dialog, and fetch nothing from anywhere else."""
    page, trouble, fetched = browser.new_page(viewport={"width": 1440, "height": 900}), [], []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: trouble.append(dialog))
    page.on("console", lambda line: "Policy" in line.text and trouble.append(line.text))
    page.on("request", lambda request: fetched.append(urlsplit(request.url)))
    yield page
    page.close()
    assert trouble == []
    assert {(url.netloc, url.query) for url in fetched} == {(urlsplit(link).netloc, "")}


def test_without_the_token_there_is_no_data(send, link):
    assert urlsplit(link).hostname == "127.0.0.1"
    for route in ROUTES:
        for authorization in ("", "Bearer wrong"):
            assert send(f"/api/{route}", ANYTHING, Authorization=authorization).status == 401
    shell = send("/", Authorization="")
    assert shell.status == 200
    assert "default-src 'none'" in shell.getheader("Content-Security-Policy")


def test_another_site_is_refused_even_with_the_token(send):
    assert send("/api/brain", {}, Host="other.example").status == 403
    assert send("/api/brain", {}, Origin="http://other.example").status == 403


def test_bad_input_is_explained(send):
    assert send("/api/rings", {"centre": "ana", "present": "ben"}).status == 422
    assert send("/api/rings", {"centre": "ana", "present": ["juno"]}).status == 422
    assert send("/api/person", ANYTHING | {"person": "\ud800"}).status == 422
    assert "attic" in send("/api/listeners", {"room": "attic"}).text


def test_it_writes_nothing(ask, story):
    writes = "MATCH (b:Brain {tenant: $tenant, agent: $agent, id: 'brain'}) RETURN b"
    before = story.cypher(writes)
    for route in ROUTES:
        ask(route, **ANYTHING)
    assert story.cypher(writes) == before


def test_what_rosa_did_not_hear_is_in_no_reply_while_she_is_present(ask):
    def replies(*present):
        asked = ANYTHING | {"present": present, "text": "When is the concert?"}
        return json.dumps([ask(route, **asked) for route in ROUTES[2:6]])

    private, overheard = replies("ana", "ben"), replies("ana", "ben", "rosa")
    for secret in ("8pm", "20:00", "partner", "strained"):
        assert secret in private
        assert secret not in overheard


def test_a_public_room_draws_only_what_is_public(ask):
    drawn = ask("rings", centre="ana", present=["ana"], room="square")
    assert [tie["person"] for tie in drawn["ties"]] == ["eve"]


def test_an_erased_member_still_holds_a_rooms_prompt_back(ask, story):
    present = ask("listeners", room="old")["listeners"]
    shown = ask("prompt", speaker="ana", text=QUESTION, present=present, room="old")
    assert shown["prompt"] == story.room("old").context("ana", QUESTION).prompt


def test_a_crowded_ring_is_capped_but_counted(brain, clock, monkeypatch):
    monkeypatch.setattr(rings, "MOST_PER_RING", 2)
    guests = [f"guest-{n}" for n in range(8)]
    brain.room("hall", members=["ana", *guests]).observe("ana", "Hello", to=guests)
    drawn = rings.rings(Sight(brain, [], None), "ana", clock())
    assert drawn["sizes"] == [5, 3, 0, 0, 0]
    assert [tie["rank"] for tie in drawn["ties"]] == [1, 2, 6, 7]


def test_ties_and_guesses_among_others_keep_to_the_audience(brain, home, clock):
    for friend in ("ben", "cy", "di", "ed"):
        brain.rate("ana", friend, 0.9, audience=home)
        brain.rate(friend, "tom", -0.9, audience=["ana", "ben"])
    brain.relate("cy", "wife", of="di", audience=["ana", "ben"])

    private, overheard = Sight(brain, ["ben"], None), Sight(brain, ["ben", "mum"], None)
    assert rings.rings(private, "ana", clock())["links"] == [{"a": "cy", "b": "di", "valence": 0}]
    assert [(g["person"], g["valence"] < 0) for g in rings.inferred(private, "ana")] == [
        ("tom", True)
    ]
    assert rings.rings(overheard, "ana", clock())["links"] == []
    assert rings.inferred(overheard, "ana") == []


def test_an_unknown_person_is_named_before_anything_is_served(cli, home):
    code, _, err = cli("view", "zed", "--no-browser")
    assert code == 1
    assert "has no person 'zed'" in err


def test_ticking_who_is_present_redraws_the_rings_and_the_prompt(page, link, story):
    page.goto(link)
    prompt, ben = page.locator("#prompt"), page.locator('.node[data-id="ben"]')
    spoke = page.locator('.spoke[data-id="ben"]')
    page.get_by_label("Who is being answered").select_option("ana")
    page.get_by_label("The message being answered").fill(QUESTION)
    expect(prompt).to_have_text(story.room("siblings").context("ana", QUESTION).prompt)
    expect(prompt).to_contain_text("strained")
    assert "--cold" in spoke.get_attribute("style")
    expect(page.locator("#situation .score")).to_have_count(8)
    expect(page.locator("#mood polyline")).to_have_count(3)
    expect(page.get_by_role("button", name="Leo, nephew?")).to_be_visible()
    expect(page.locator(".spoke.inferred")).not_to_have_css("stroke-dasharray", "none")
    assert "token" not in page.url

    ben.focus()
    page.keyboard.press("Enter")
    expect(page.locator("#person blockquote").first).to_contain_text("The concert is at 8pm")

    page.get_by_label("Find a person").fill("ros")
    expect(page.get_by_role("checkbox")).to_have_count(1)
    page.get_by_role("checkbox", name="Rosa").check()
    expect(page.locator("#note")).to_contain_text("Rosa did not hear")
    expect(prompt).not_to_contain_text("strained")
    expect(page.locator("#subtitle")).to_contain_text("Rosa")
    assert "--cold" not in spoke.get_attribute("style")
    expect(page.locator("#person")).not_to_contain_text("concert")

    page.get_by_role("checkbox", name="Rosa").uncheck()
    expect(prompt).to_contain_text("strained")
    ben.dblclick()
    expect(page.locator("#title")).to_have_text("Ben’s circle")


def test_a_hostile_name_stays_text(page, link):
    page.goto(link)
    page.locator("#room").select_option(HOSTILE)
    expect(page.locator("#subtitle")).to_contain_text(HOSTILE)
    page.locator('.node[data-id="eve"]').dblclick()
    for place in ("#title", "#person h2", "#person blockquote", "#people", "#speaker", "#rings"):
        expect(page.locator(place)).to_contain_text(HOSTILE)
    expect(page.locator("#prompt")).to_contain_text("&lt;img")
    expect(page.locator('[onerror], img[src="x"]')).to_have_count(0)


def test_the_page_without_its_token_says_what_to_do(page, link):
    page.goto(link.partition("#")[0] + "#token=wrong")
    expect(page.get_by_role("alert")).to_contain_text("Open the link")
    assert "Ana" not in page.content()
