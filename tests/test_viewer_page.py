"""`graphbrain view --edit`, run as a command and used in Chromium."""

import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import viewing
from playwright.sync_api import expect, sync_playwright
from support import environment, roles
from viewing import HOSTILE

from graphbrain.cli.demo import QUESTION

FLAGS = ["--disable-gpu", "--disable-quic"]  # Playwright itself turns off background networking


@pytest.fixture(scope="module")
def story(driver):
    return viewing.story(driver, "viewer-page")


@pytest.fixture(scope="module")
def link(server, story):
    """It opens on Ana in the siblings' room. The brain is found from its tenant alone."""
    command = [sys.executable, "-c", "from graphbrain.cli import main; main()", "view", "Ana"]
    command += ["--room", "siblings", "--edit", "--no-browser", "--tenant", story.tenant]
    with subprocess.Popen(command, env=environment(server), stdout=subprocess.PIPE) as process:
        yield process.stdout.readline().decode().strip()
        process.terminate()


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


def centred_on(link, person):
    """The link that `graphbrain view PERSON` prints."""
    return f"{link.partition('&')[0]}&centre={person}"


def node(page, id):
    return page.locator(f'.node[data-id="{id}"]')


def test_ticking_who_is_listening_redraws_the_rings_and_the_prompt(page, link, story):
    assert urlsplit(link).hostname == "127.0.0.1"
    page.goto(link)
    prompt, spoke = page.locator("#prompt"), page.locator('.spoke[data-id="ben"]')
    page.get_by_label("The message being answered").fill(QUESTION)
    expected = story.room("siblings").context("ana", QUESTION).prompt
    expect(prompt).to_contain_text(expected.split("\n", 1)[1])  # less the line with the time
    expect(prompt).to_contain_text("strained")
    assert "--cold" in spoke.get_attribute("style")
    expect(page.locator("#situation .score")).to_have_count(8)
    expect(page.locator("#mood polyline")).to_have_count(3)
    expect(page.get_by_role("button", name="Leo, nephew?")).to_be_visible()
    expect(page.locator(".spoke.inferred")).not_to_have_css("stroke-dasharray", "none")
    assert "token" not in page.url

    node(page, "ben").focus()
    page.keyboard.press("Enter")
    expect(page.locator("#person")).to_contain_text("concert")

    page.get_by_label("Find a listener").fill("ros")
    expect(page.get_by_role("checkbox")).to_have_count(1)
    page.get_by_role("checkbox", name="Rosa").check()
    expect(page.locator("#note")).to_contain_text("Rosa did not hear")
    expect(prompt).not_to_contain_text("strained")
    expect(page.locator("#subtitle")).to_contain_text("Rosa")
    assert "--cold" not in spoke.get_attribute("style")
    expect(page.locator("#person")).not_to_contain_text("concert")

    page.get_by_role("button", name="Show everything").click()
    expect(page.locator("#note")).to_contain_text("shows everything")


def test_a_person_begins_in_a_room_of_theirs_with_their_own_prompt(page, link):
    page.goto(centred_on(link, "rosa"))
    expect(page.locator("#prompt")).to_contain_text('viewer="Rosa"')
    expect(page.locator("#room")).to_have_value("family")
    node(page, "ana").dblclick()
    expect(page.locator("#prompt")).to_contain_text('viewer="Ana"')


def test_the_focus_stays_on_a_person_when_the_rings_are_drawn_again(page, link):
    page.goto(link)
    expect(page.locator("#rings")).to_have_attribute("aria-busy", "false")
    node(page, "ben").click()
    first_drawn = node(page, "ben").element_handle()
    page.set_viewport_size({"width": 1300, "height": 700})
    first_drawn.wait_for_element_state("hidden")
    expect(page.locator(".node[data-id='ben']")).to_be_focused()


def test_centring_keeps_the_focus_and_reload_and_back_keep_the_choices(page, link):
    page.goto(link)
    node(page, "ben").click()
    page.get_by_role("button", name="Centre").click()
    expect(page.locator(".node.centre[data-id='ben']")).to_be_focused()
    page.locator("#room").select_option("family")
    expect(page.locator("#subtitle")).to_contain_text("Rosa")
    page.reload()
    expect(page.locator("#title")).to_have_text("Ben’s circle")
    expect(page.locator("#prompt")).to_contain_text('viewer="Ben"')
    expect(page.locator("#room")).to_have_value("family")
    page.go_back()
    expect(page.locator("#room")).to_have_value("siblings")
    page.go_back()
    expect(page.locator("#title")).to_have_text("Ana’s circle")
    expect(page.locator("#rings")).to_have_attribute("aria-busy", "false")
    page.locator("#search").focus()
    page.keyboard.press("Tab")  # to "Show everything"
    page.keyboard.press("Tab")
    expect(page.locator(".node:focus")).to_have_count(1)


def test_a_wrong_role_is_traced_and_retracted_in_three_clicks(page, link, story):
    story.person("cleo", "Cleo")
    club = story.room("club", ["ana", "cleo"])
    club.observe("cleo", "Wear a scarf")
    club.observe("ana", "Ha. Cleo is my grandmother")
    page.goto(link.replace("siblings", "club"))
    for part in ("#rings", "#prompt"):
        expect(page.locator(part)).to_contain_text("grandmother")
    node(page, "cleo").click()
    expect(page.locator("#person h2")).to_have_text("Cleo")
    page.get_by_role("button", name="Cleo is Ana’s grandmother").click()
    expect(page.locator("#cards figure")).to_contain_text(
        re.compile(r"club.*\d{4}.*Wear a scarf.*Cleo is my grandmother.*heard by Ana and Cleo")
    )
    page.get_by_role("button", name="Retract").dispatch_event("click", {"detail": 2})  # a slip
    expect(page.get_by_role("button", name="Retract")).to_be_enabled()
    page.get_by_role("button", name="Retract").click()
    for part in ("#rings", "#prompt", "#person"):
        expect(page.locator(part)).to_contain_text("Cleo" if part != "#prompt" else "Ana")
        expect(page.locator(part)).not_to_contain_text(re.compile('grandmother(?!")'))
    assert roles(story, "cleo", "ana") == []


def test_a_role_is_corrected_duplicates_are_merged_and_a_request_is_undone(page, link, story):
    story.person("dan", "Dan Ito")
    band = story.room("band", ["ana", "dan"])
    band.observe("ana", "Dan is my uncle")
    story.person("dan2", "Dan Ito")
    band.observe("dan", "Keep this between us. I am quitting")
    page.goto(link.replace("siblings", "band"))
    page.locator("#prompt .line", has_text="uncle").click()
    page.get_by_role("button", name="Correct…").click()
    page.get_by_label("The right role").fill("cousin")
    page.keyboard.press("Enter")
    expect(node(page, "dan")).to_contain_text("cousin")

    page.get_by_role("tab", name="Duplicates").click()
    page.locator(".pair", has_text="Dan Ito").get_by_role("button", name="Merge…").click()
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.locator("#list")).to_contain_text("dan2, merged into Dan Ito")
    page.get_by_role("button", name="Part").click()
    expect(page.locator("#list")).to_contain_text("May be one person")

    page.get_by_role("tab", name="Requests").click()
    page.get_by_role("button", name="I am quitting").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#list .badge")).to_have_text("undone")


def test_somebody_who_enters_later_is_named_and_found(page, link, story):
    page.goto(link)
    expect(node(page, "ben")).to_be_visible()
    story.room("family").observe("ana", "My friend Quentin is visiting")
    page.get_by_role("button", name="Show everything").click()
    expect(page.locator("#rings")).to_contain_text("Quentin")
    story.person("w", "Wilma")
    story.room("visit", ["ana"])
    page.goto(link.replace("siblings", "visit"))
    expect(page.locator("#count")).to_have_text("1")
    expect(page.locator("#mood polyline")).to_have_count(3)
    story.room("visit").join("w")
    page.get_by_label("The message being answered").fill("Hello")
    expect(page.get_by_role("checkbox", name="Wilma")).to_be_checked()
    story.room("wilma's", ["w"]).observe("w", "Wilma here")
    page.locator("#search").fill("wilm")
    expect(page.locator("#found h3")).to_have_text(["People", "Rooms", "Messages"])
    page.get_by_role("button", name="Wilma here").click()
    expect(page.locator("#cards")).to_contain_text("May be heard by Wilma")


def test_a_failure_leaves_nothing_stale_and_its_banner_goes_with_it(page, link):
    page.goto(link)
    expect(page.locator("#tokens")).to_contain_text("tokens")
    page.route("**/api/*", lambda route: route.fulfill(status=503, json={"error": "Neo4j is away"}))
    page.get_by_role("checkbox", name="Rosa").check()
    banner = page.get_by_role("alert")
    expect(banner).to_contain_text("Neo4j is away")
    for part in ("#tokens", "#situation-type", "#prompt", "#rings", "#person"):
        expect(page.locator(part)).to_be_empty()
    expect(page.locator("#subtitle")).to_contain_text("could not be read")
    box = banner.bounding_box()
    assert box["y"] + box["height"] <= page.locator("#top").bounding_box()["y"]
    page.get_by_label("Close this error").click()
    expect(banner).to_be_hidden()
    page.get_by_role("checkbox", name="Rosa").uncheck()
    expect(banner).to_be_visible()
    page.unroute("**/api/*")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#subtitle")).to_contain_text("Ana and Ben")
    expect(banner).to_be_hidden()


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (375, 740)])
def test_a_small_page_has_legible_names_and_the_person_in_view(page, link, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(link)
    expect(page.locator("#rings")).to_have_attribute("aria-busy", "false")
    name = node(page, "ben").locator(".name")
    assert name.evaluate("e => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a") >= 11
    expect(page.locator("#person h2")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.get_by_role("tab", name="Prompt").click()
    expect(page.locator("#prompt")).to_be_visible()


def test_a_hostile_name_stays_text(page, link):
    page.goto(link)
    page.locator("#room").select_option(HOSTILE)
    expect(page.locator("#subtitle")).to_contain_text(HOSTILE)
    node(page, "eve").dblclick()
    for place in ("#title", "#person h2", "#people", "#speaker", "#rings"):
        expect(page.locator(place)).to_contain_text(HOSTILE)
    expect(page.locator("#prompt")).to_contain_text("&lt;img")
    page.locator("#person .row", has_text="the meeting").click()
    expect(page.locator("#cards figure")).to_contain_text(HOSTILE)
    expect(page.locator('[onerror], img[src="x"]')).to_have_count(0)


@pytest.mark.parametrize(
    ("fragment", "cause"), [("", "holds this page"), ("#token=old", "earlier run")]
)
def test_a_missing_or_stale_token_is_explained(page, link, fragment, cause):
    page.goto(link.partition("#")[0] + fragment)
    expect(page.get_by_role("alert")).to_contain_text(cause)
    assert "Ana" not in page.content()
