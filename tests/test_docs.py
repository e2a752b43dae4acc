"""The examples of the README and the docs run as written."""

import re
from pathlib import Path

import pytest

from graphbrain import Brain, Config

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_python_examples_run(page, driver, new_tenant, monkeypatch, tmp_path):
    opened = []

    def on_the_suites_server(path, **options):
        opened.append(path)
        return Brain(driver, tenant=new_tenant(), **options)

    monkeypatch.setattr(Brain, "local", on_the_suites_server)
    monkeypatch.chdir(tmp_path)
    Path("family.csv").write_text("".join(blocks(page, "csv")), encoding="utf-8")
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), {})
    assert opened


def test_the_cypher_example_finds_a_tie(brain, home):
    home.observe("ana", "hello", to=["ben"])
    (query,) = blocks(ROOT / "docs/graph.md", "cypher")
    assert brain.cypher(query) == [{"name": "ben", "messages": 1}]


def test_every_setting_is_documented():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in Config.model_fields if f"`{name}`" not in page] == []
