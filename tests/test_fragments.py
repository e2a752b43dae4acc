"""The query loader, and that no query reads something with an audience except through a fragment.

A query that has reason to says so in its header, for some variables or for the whole file:

    // Unfiltered (m): the evidence of a visible signal, which has the same audience.
    // Unfiltered: it only writes.
"""

import re
from collections import Counter

import pytest

from graphbrain import EVERYONE
from graphbrain.audiences.audiences import ALL
from graphbrain.graph import queries, schema

FRAGMENTS = sorted(f"fragments/{path.stem}" for path in queries.ROOT.glob("fragments/*.cypher"))
UNFILTERED = {  # by the start of a query's name
    "ingest/": "the write path, which stores audiences and works within that of one message",
    "cookbook/": "the operator's queries",
    "bloom/": "the operator's queries",
    "memory/archive/": "an archive holds the whole brain",
    "memory/erasure/": "erasure must find a person under every audience",
    "memory/deletion/": "it deletes, whoever may read it",
    "social/relations/relate": "it only writes",
    "social/relations/rate": "it only writes",
}
CHECKED = [name for name in queries.names() + FRAGMENTS if not name.startswith(tuple(UNFILTERED))]

SECRET_LABELS = {
    name
    for label in schema.LABELS.values()
    if label.audience
    for name in (label.name, *label.sublabels)
}
SECRET_EDGES = {edge.name for edge in schema.EDGES.values() if edge.audience}
NODE = r"\((\w*)(?::[\w|]+)?(?: \{[^}]*\})?\)"
STEP = re.compile(rf"(?={NODE}(<?)-\[\w*:([A-Z_|]+)[^\]]*\]-(>?){NODE})")
EXEMPTION = re.compile(r"(?m)^// Unfiltered(?: \(([\w, |]+)\))?: \S+ \S")


def code(name):
    """A file as it is written, without its comments."""
    return re.sub(r"(?m)^ *//.*\n", "", queries.written(name))


def unfiltered(cypher):
    """The variables that are bound to something with an audience more often than they are filtered.

    A node counts if its label has an audience, or if it has no label and is at the end of an edge
    that may lead to such a label. What has no variable is named by its label or type. This compares
    names and does not parse Cypher, so it finds a forgotten filter and not a misplaced one.
    """
    filters = Counter(re.findall(r"@(?:visible|visible_to|latest_in_room)\((\w+)", cypher))
    for id in set(re.findall(r"@each_audience\((\w+)\)", cypher)):
        filters.update(re.findall(rf"\((\w+):\w+ \{{[^}}]*audience: {id}\b", cypher))

    bound, labelled = Counter(), {"", *re.findall(r"\((\w+):", cypher)}
    for pattern, secret in (
        (r"\((\w*):([\w|]+)", SECRET_LABELS),
        (r"\[(\w*):([\w|]+)", SECRET_EDGES),
    ):
        for variable, names in re.findall(pattern, cypher):
            if secret.intersection(names.split("|")):
                bound[variable or names] += 1
    for left, back, types, forth, right in STEP.findall(cypher):
        edges = [schema.EDGES[type] for type in types.split("|")]
        starts = any(SECRET_LABELS.intersection(edge.start) for edge in edges)
        ends = any(SECRET_LABELS.intersection(edge.end) for edge in edges)
        if back or forth:
            start, end = (right, left) if back else (left, right)
            reached = [start] * starts + [end] * ends
        else:  # either may be the secret one, so a filter on one of them is enough
            reached = (
                [left, right] if (starts or ends) and not filters.keys() & {left, right} else []
            )
        bound |= Counter(set(reached) - labelled)
    return set(bound - filters)


def test_every_exemption_is_of_a_query_that_exists():
    names = queries.names()
    assert [start for start in UNFILTERED if not any(n.startswith(start) for n in names)] == []


@pytest.mark.parametrize("name", CHECKED)
def test_what_has_an_audience_is_read_through_a_fragment(name):
    found, exemptions = unfiltered(code(name)), EXEMPTION.findall(queries.written(name))
    if "" in exemptions:
        assert found, "nothing here has an audience: delete the line `// Unfiltered:`"
    else:
        excused = {variable for listed in exemptions for variable in listed.split(", ")}
        assert found == excused, "add @visible(x), or a header line `// Unfiltered (x): why`"


@pytest.mark.parametrize(
    ("cypher", "expected"),
    [
        ("MATCH (m:Memory) RETURN m.text", {"m"}),
        ("MATCH (m:Memory) WHERE @visible(m) RETURN m.text", set()),
        ("MATCH (m:Memory) WHERE m.audience IN $audiences RETURN m.text", {"m"}),
        ("MATCH (b:Belief), (m:Memory) WHERE @visible(m) RETURN b", {"b"}),
        ("MATCH (h:Hint) WHERE @visible(h) RETURN h UNION MATCH (h:Hint) RETURN h", {"h"}),
        ("MATCH (a)-[:RELATED]->(b) RETURN b", {"RELATED"}),
        ("MATCH (p:Person)<-[:DESCRIBES]-(t) RETURN t", {"t"}),
        ("MATCH (p:Person)-[:SAID]-(m) RETURN m", {"m"}),
        ("MATCH (p)-[:SAID]->(m)-[link:MENTIONS]->(q) WHERE @visible(m) RETURN q", {"link"}),
        ("@each_audience(id) MATCH (s:Signal {audience: id}) RETURN s", set()),
        ("MATCH (p)-[:MEMBER_OF]->(room) RETURN room", set()),
    ],
)
def test_the_check_finds_a_forgotten_filter(cypher, expected):
    assert unfiltered(cypher) == expected


@pytest.mark.parametrize(
    ("spelling", "fragment"),
    [
        (r"\$audiences IS NULL|(audience|heard_in|\.id) IN \$?audiences", "visible"),
        (r"UNWIND \$audiences AS (id|audience)\b", "each_audience"),
        (r"coalesce\(\w+\.history, [^)]*'open'", "hears_past"),
        (r"\.first_epoch <= [\w.]+ <=", "was_member"),
        (r"coalesce\(head\(\[\(\w+\)-\[:MERGED_INTO\]", "kept"),
        (r"coalesce\(\w+\.(start|end)_as, \w+\.id\)", "start_id"),
        (r"\.since < \w+\.until", "replaces"),
        (r"\* 1000000 \+", "micros"),
    ],
)
def test_no_query_spells_out_a_rule_that_has_a_fragment(spelling, fragment):
    names = [name for name in CHECKED if not name.startswith("fragments/")]
    if fragment not in ("visible", "each_audience"):  # the operator's queries need the others too
        names += [n for n in queries.names() if n.startswith(("cookbook/", "bloom/", "memory/"))]
    spelled = [name for name in names if re.search(spelling, code(name))]
    assert spelled == [], f"use @{fragment}"


def test_every_query_expands_fully_and_every_fragment_is_used():
    unexpanded = r"@(?!a')|<Label>"  # '@a' begins the search term of a day
    assert [name for name in queries.names() if re.search(unexpanded, queries.load(name))] == []
    used = {f for name in queries.names() + FRAGMENTS for f in re.findall(r"@(\w+)\(", code(name))}
    assert {name.removeprefix("fragments/") for name in FRAGMENTS} <= used


@pytest.mark.parametrize("name", FRAGMENTS)
def test_a_fragments_own_variables_begin_with_an_underscore(name):
    """Otherwise a pattern in it would silently join with the query's variable of that name."""
    ((called, parameters),) = re.findall(r"\A// @(\w+)\((.*)\)\n", queries.written(name))
    assert name == f"fragments/{called}"
    patterns = r"\bAS (\w+)", r"[(\[](\w+)(?::[A-Z]| IN )", r"\((\w+)\)<?-\[", r"\]->?\((\w+)"
    variables = {found for pattern in patterns for found in re.findall(pattern, code(name))}
    yielded = {"most_alike": {"z"}, "with_exchanges": {"recalled"}}.get(called, set())  # results
    assert {v for v in variables if not v.startswith("_")} - yielded <= set(parameters.split(", "))


@pytest.fixture
def expand(tmp_path, monkeypatch):
    """Gives the source of a query, in a folder with no fragments but those given."""

    def expand(query, **fragments):
        (tmp_path / "fragments").mkdir()
        for name, text in fragments.items():
            (tmp_path / f"fragments/{name}.cypher").write_text(text)
        (tmp_path / "query.cypher").write_text(query)
        return queries.source("query")

    monkeypatch.setattr(queries, "ROOT", tmp_path)
    for name in ("load", "_fragment"):  # without their caches, which the other tests share
        monkeypatch.setattr(queries, name, getattr(queries, name).__wrapped__)
    return expand


def test_only_variables_are_replaced_by_the_arguments(expand):
    fragment = "// @f(a, b)\n(a:Hint {a: b.a}) WHERE $a = 'a' AND ab = b"
    assert expand("@f(b, $x.y)", f=fragment) == "(b:Hint {a: $x.y.a}) WHERE $a = 'a' AND ab = $x.y"


def test_fragments_nest_and_keep_the_indentation_of_their_line(expand):
    fragments = {"f": "// @f(a)\n// Why.\n(a.x\n  AND @g(a.y))", "g": "// @g(b)\nb > 0"}
    assert expand("// Uses @f(n).\n  WHERE @f(n)\n", **fragments) == (
        "// Uses @f(n).\n  WHERE (n.x\n    AND n.y > 0)\n"
    )


def test_a_wrong_number_of_arguments_is_named(expand):
    with pytest.raises(TypeError, match=r"@f\(x, y\) does not fit @f\(a\)"):
        expand("@f(x, y)", f="// @f(a)\na")


def test_a_block_is_repeated_for_each_label_of_its_group(expand, monkeypatch):
    monkeypatch.setitem(schema.GROUPS, "two", ["Hint", "Tagline"])
    assert expand(" @union(two)\n MATCH (n:<Label>) RETURN @text_of(n, <Label>)\n @end\n") == (
        " MATCH (n:Hint) RETURN [n.topic]\n UNION ALL\n"
        " MATCH (n:Tagline) RETURN [n.stable_tagline, n.current_status]\n"
    )


def test_null_audiences_show_nothing_and_the_operator_sees_everything(brain):
    brain.relate("ben", "friend", of="ana", audience=EVERYONE)
    brain.relate("cy", "friend", of="ana", audience=["ana"])

    def friends(audiences):
        query = queries.load("social/relations/holding")
        (row,) = brain.cypher(query, people=["ana"], audiences=audiences, now="2030-01-01")
        return [role["ends"][0]["id"] for role in row["roles"]]

    assert friends(None) == friends([]) == []
    assert friends(["everyone"]) == friends(["everyone", "*"]) == ["ben"]
    assert friends(ALL) == ["ben", "cy"]
    for given in ({}, {"audiences": None}):  # by name, a query is the operator's
        assert len(brain.cypher("circle", ego="ana", **given)[0]["circle"]) == 2
