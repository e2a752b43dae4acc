"""Every code block of the README and the docs runs as written, or parses if it is data, and
every link between the pages resolves."""

import io
import json
import re
import subprocess
import sys
from datetime import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from scripted_llm import completion
from support import ROOT, blocks, environment

from graphbrain import AsyncBrain, Brain, Config
from graphbrain.cli import settings

MANUAL = sorted(page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md"))
PAGES = ["README.md", "CONTRIBUTING.md", *MANUAL]
TUTORIAL = "docs/tutorial.md"  # its scripts share one brain, so it has a test of its own
# The README's are the commands that run this suite and the demo, and test_http has a server.
SHELL_ELSEWHERE = ("README.md", "docs/guides/http.md")


def having(language):
    return [page for page in PAGES if blocks(page, language)]


def prose(path):
    return re.sub(r"^```.*?^```", "", path.read_text(encoding="utf-8"), flags=re.M | re.S)


def links(page):
    """The file and the anchor of each relative link."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(ROOT / page)):
        file, _, anchor = target.partition("#")
        yield ((ROOT / page).parent / file if file else ROOT / page).resolve(), anchor


def anchors(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(path), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture(autouse=True)
def in_a_folder_with_the_pages_files(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("family.csv").write_text(
        "".join(blocks("docs/guides/importing.md", "csv")), encoding="utf-8"
    )


def test_no_block_is_of_a_kind_that_goes_unchecked():
    texts = ((ROOT / page).read_text(encoding="utf-8") for page in PAGES)
    kinds = {kind for text in texts for kind in re.findall(r"^```(.*)", text, re.M)[::2]}
    assert kinds <= {"python", "sh", "cypher", "xml", "json", "csv", "text", "mermaid", "toml"}


@pytest.mark.parametrize("page", PAGES)
def test_every_relative_link_and_anchor_resolves(page):
    broken = [
        f"{path}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_index_links_to_every_page():
    linked = {path for path, _ in links("docs/README.md")}
    assert [page for page in MANUAL if (ROOT / page).resolve() not in linked] == ["docs/README.md"]


def test_following_the_tutorial_gives_an_assistant_that_keeps_the_secret(
    driver, new_tenant, endpoint, monkeypatch, capsys
):
    tenant = new_tenant()
    monkeypatch.setattr(Brain, "local", lambda _, **given: Brain(driver, tenant=tenant, **given))

    def run(script):
        exec(compile(script, TUTORIAL, "exec"), {})
        return capsys.readouterr().out

    def undated(prompt):
        return re.sub(r'(now|on)="[^"]*"', "", prompt)

    first, secret, request, chat = blocks(TUTORIAL, "python")
    _, secret_shown, request_shown, _, _, typed = blocks(TUTORIAL, "text")
    for _ in range(2):  # it says that the first script can be run again
        assert undated(run(first)) == undated(*blocks(TUTORIAL, "xml"))
    assert run(secret) == secret_shown
    assert run(request) == request_shown

    endpoint.answer = lambda _: completion("It is a pottery class.")
    monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
    monkeypatch.setenv("MODEL", "my-model")
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}attic Ben Hello\n"))
    _, to_the_kids, to_mum, _, to_a_typo = run(chat).splitlines()
    assert (to_the_kids, "pottery" in to_mum) == ("Juno: It is a pottery class.", False)
    assert to_a_typo.startswith("Begin with a room")
    turns = [str(sent) for sent in endpoint.chats if "Be brief." in str(sent)]
    assert ["pottery" in turn for turn in turns] == [True, False, False]
    assert "noon" in turns[2]


@pytest.mark.parametrize("page", [page for page in having("python") if page != TUTORIAL])
def test_the_python_examples_run(page, driver, new_tenant, endpoint, monkeypatch):
    endpoint.answer = lambda _: completion("At seven.")
    monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
    opened = []
    for kind in (Brain, AsyncBrain):

        def on_the_suites_server(path, kind=kind, **options):
            opened.append(path)
            return kind(driver, tenant=new_tenant(), **options)

        monkeypatch.setattr(kind, "local", on_the_suites_server)
    for block in blocks(page, "python"):
        exec(compile(block, page, "exec"), {})
    assert opened


@pytest.mark.parametrize("page", [page for page in having("sh") if page not in SHELL_ELSEWHERE])
def test_the_commands_run(page, server, new_tenant):
    program = Path(sys.executable).with_name("graphbrain")
    in_own_tenant = f'graphbrain() {{ "{program}" "$@" --tenant {new_tenant()}; }}\n'
    for block in blocks(page, "sh"):
        command = ["bash", "-ec", in_own_tenant + block]
        done = subprocess.run(command, env=environment(server), capture_output=True, text=True)
        assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


@pytest.mark.parametrize("page", having("cypher"))
def test_the_queries_run(page, brain, home):
    home.observe("ana", "hello", to=["ben"])
    results = [brain.cypher(query) for query in blocks(page, "cypher")]
    assert any(results)


def test_the_samples_of_data_parse():
    sections = [b for page in PAGES for b in blocks(page, "xml")]
    assert all(len(ElementTree.fromstring(f"<prompt>{text}</prompt>")) for text in sections)
    decode = json.JSONDecoder().raw_decode
    for text in (b for page in PAGES for b in blocks(page, "json")):
        while text := text.strip():
            text = text[decode(text)[1] :]


def test_every_setting_is_documented():
    page = (ROOT / "docs/reference/api.md").read_text(encoding="utf-8")
    assert [name for name in Config.model_fields if f"`{name}`" not in page] == []


def test_the_sample_of_settings_is_accepted():
    Path("graphbrain.toml").write_text(
        "".join(blocks("docs/reference/api.md", "toml")), encoding="utf-8"
    )
    assert settings.load(Path("graphbrain.toml")).brain_config().quiet_hours == (time(23), time(7))


def test_a_group_assistant_takes_ten_lines():
    assert len(blocks("docs/guides/agent.md", "python")[0].splitlines()) <= 10
