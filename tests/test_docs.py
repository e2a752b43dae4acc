"""Every code block of the README and the docs runs as written, or parses if it is data."""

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

PAGES = ["README.md", *(f"docs/{page.name}" for page in sorted(ROOT.glob("docs/*.md")))]
# The README's are the commands that run this suite and the demo, and test_http has a server.
SHELL_ELSEWHERE = ("README.md", "docs/http.md")


def having(language):
    return [page for page in PAGES if blocks(page, language)]


@pytest.fixture(autouse=True)
def in_a_folder_with_the_pages_files(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("family.csv").write_text("".join(blocks("docs/importing.md", "csv")), encoding="utf-8")


def test_no_block_is_of_a_kind_that_goes_unchecked():
    texts = ((ROOT / page).read_text(encoding="utf-8") for page in PAGES)
    kinds = {kind for text in texts for kind in re.findall(r"^```(.*)", text, re.M)[::2]}
    assert kinds <= {"python", "sh", "cypher", "xml", "json", "csv", "text", "mermaid", "toml"}


@pytest.mark.parametrize("page", having("python"))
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
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in Config.model_fields if f"`{name}`" not in page] == []


def test_the_sample_of_settings_is_accepted():
    Path("graphbrain.toml").write_text("".join(blocks("docs/api.md", "toml")), encoding="utf-8")
    assert settings.load(Path("graphbrain.toml")).brain_config().quiet_hours == (time(23), time(7))


def test_a_group_assistant_takes_ten_lines():
    assert len(blocks("docs/agents.md", "python")[0].splitlines()) <= 10
