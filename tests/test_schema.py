"""Everything that must agree with the schema table. After a change to it, the failures are the list
of what is left to do. `test_ogm.py` in turn holds the neomodel classes against what is stored."""

import re
import tomllib

import pytest
from neomodel import ArrayProperty, StringProperty
from support import ROOT
from test_ogm import NODES, fields, outgoing

from graphbrain.graph import queries
from graphbrain.graph.schema import EDGES, GROUPS, LABELS
from graphbrain.ogm.base import ValueProperty

CLASSES = {cls.__label__: cls for cls in NODES.values()}
MAIN_LABEL = {name: main for main, label in LABELS.items() for name in (main, *label.sublabels)}
PAGE = (ROOT / "docs/reference/graph.md").read_text(encoding="utf-8")
BLOOM = tomllib.loads((ROOT / "graphbrain/cli/perspective.toml").read_text(encoding="utf-8"))

NOT_TEXT = {
    "tenant agent id kind by how gender room": LABELS,
    "service waiting outcome leading basis slot lasts status revises embedder scope": ["Signal"],
    "terms": ["Signal"],  # made from its text fields, and deleted with them
    "lease": ["Profile", "Batch"],
    "traits": ["Temperament"],
    "message state": ["Initiative"],
    "verbosity formality initiative directness question_rate": ["Strategy"],
    "dimension direction text": ["Guideline"],  # worded from a dimension and its direction alone
    "message_id reply_to embedder scope unread_by read_as": ["Memory"],
    "metadata": ["Memory"],  # the host's own, which goes with its message
    "role edge reach roster value": ["Claim"],
    "type role": ["Situation"],
    "quote": ["Reflection"],  # a part of its evidence, and deleted with that
    "roles": ["Tagline"],
    "outcome notice": ["Request"],
    "status": ["Dyad"],
    "history": ["Audience", "Room"],
    "stamp": ["Brain", "Room"],
    "retracted_facts": ["Memory"],
    "restoring deleting_rooms embedder fact_embedder indexed_to": ["Brain"],
}
"""The string properties that erasure need not search. Most hold ids, hashes or fixed words."""
NOT_IN_BLOOM = """Signal Profile Mood Personality Temperament Initiative Case Guideline Strategy
Claim Batch Tagline Tombstone Mask Name Epoch Audience Brain""".split()


def cypher(*starts):
    """The text of the queries whose names start so."""
    return "\n".join(queries.load(name) for name in queries.names() if name.startswith(starts))


def properties(label):
    """The neomodel properties of a label and its sublabels, by their stored names."""
    classes = [CLASSES[name] for name in (label.name, *label.sublabels)]
    return {key: getattr(cls, name) for cls in classes for key, name in fields(cls).items()}


def text_fields(label):
    return {field.partition("[")[0] for field in label.text}


def test_every_label_has_its_key_in_a_migration():
    files = queries.ROOT.glob("migrations/*.cypher")
    migrations = "\n".join(file.read_text(encoding="utf-8") for file in files)
    key = r"FOR \(n:(\w+)\) REQUIRE \(n.tenant, n.agent, n.id\) IS UNIQUE"
    assert set(re.findall(key, migrations)) == MAIN_LABEL.keys() - {"Agent"}


def test_the_queries_name_the_labels_and_edge_types_of_the_table_and_no_others():
    def named(pattern):
        return {name for names in re.findall(pattern, cypher("")) for name in names.split("|")}

    assert named(r"\(\w*:([A-Z][\w|]+)") - {"GraphbrainSchema"} <= {*MAIN_LABEL, *EDGES}
    assert named(r"-\[\w*:([A-Z_|]+)") == EDGES.keys()


def test_every_label_has_a_neomodel_class():
    assert CLASSES.keys() - {"GraphbrainSchema"} == MAIN_LABEL.keys()


@pytest.mark.parametrize("label", LABELS.values(), ids=LABELS)
def test_a_class_has_its_labels_audience_and_text_and_no_other_free_text(label):
    declared = properties(label)
    assert {*label.audience, *text_fields(label)} <= declared.keys(), "add it in graphbrain/ogm"
    strings = {
        key
        for key, field in declared.items()
        if isinstance(
            field.base_property if isinstance(field, ArrayProperty) else field,
            StringProperty | ValueProperty,
        )
    }
    fixed = {key for keys, of in NOT_TEXT.items() if label.name in of for key in keys.split()}
    unknown = strings - fixed - {*label.audience, *text_fields(label)}
    assert unknown == set(), "add it to the table as `text` or `audience`, or else to NOT_TEXT"


def test_the_classes_have_the_edges_of_the_table():
    declared = {
        (MAIN_LABEL[name], edge["relation_type"], MAIN_LABEL[edge["node_class"].__label__], heard)
        for name in MAIN_LABEL.keys() & CLASSES.keys()
        for edge in outgoing(CLASSES[name])
        for heard in ["audience" in fields(edge["model"])]
    }
    assert declared == {
        (start, edge.name, end, bool(edge.audience))
        for edge in EDGES.values()
        for start in edge.start
        for end in (LABELS[start].evidence if edge.name == "EVIDENCE" else edge.end)
        if end != "Topic" or start == "Signal"  # the others that have ABOUT are about people
    }


def test_retraction_follows_the_evidence_of_every_label():
    """A label that is deleted with its evidence joins the pattern that has `Reflection`."""
    retraction = cypher("ingest/", "social/taglines/withdraw")
    patterns = re.findall(r"MATCH \(\w*:([\w|]+)[^)]*\)-\[\w*:EVIDENCE", retraction)
    patterns += re.findall(r"MATCH \(memory\)<-\[:EVIDENCE\]-\(\w+:(\w+)\)", retraction)
    followed = {name for names in patterns for name in names.split("|")}
    from_cases = {name for name, label in LABELS.items() if label.evidence == ("Case",)}
    derived = {name for name, label in LABELS.items() if label.evidence}
    assert derived - from_cases - followed == set()  # whatever rests on a case goes with it


def test_erasure_has_a_step_for_every_label_that_claims_one():
    custom = {name for name, label in LABELS.items() if label.erasure == "custom"}
    written = "".join(queries.written(n) for n in queries.names() if "/erasure/" in n)
    written += queries.written("ingest/signals/withdraw")  # a topic goes with its last fact
    assert custom - set(re.findall(r"\(\w+:(\w+)", written)) == set()


def test_erasure_renames_an_audience_wherever_it_is_stored():
    renaming = cypher("memory/erasure/rename_audiences")
    for name, label in LABELS.items():
        if label.audience and name not in GROUPS["with_one_audience"]:
            (node,) = re.findall(rf"MATCH \((\w+):{name}\b", renaming)
            assert [key for key in label.audience if f"{node}.{key} = " not in renaming] == []
    with_audience = {name for name, edge in EDGES.items() if edge.audience}
    assert with_audience - set(re.findall(r"\w+", renaming)) == set()


def test_a_restore_gives_back_every_sublabel():
    restored = re.findall(r"SET \w+:(\w+)", cypher("memory/archive/"))
    assert set(restored) == MAIN_LABEL.keys() - LABELS.keys()


def test_a_persons_export_decides_on_every_edge_of_theirs():
    left_out = {"BETWEEN", "IN", "ADDRESSED", "MENTIONS", "TOOK_PART", "REFERS_TO", "ERASING"}
    left_out.add("COVERS")
    theirs = {name for name, edge in EDGES.items() if "Person" in edge.start + edge.end}
    exported = re.findall(r"\[edge:([A-Z_|]+)", cypher("memory/archive/person_edges"))
    assert theirs - set("|".join(exported).split("|")) == left_out


def test_bloom_shows_every_label_with_its_text_or_is_known_to_hide_it():
    categories = BLOOM["categories"]
    assert LABELS.keys() - categories.keys() == set(NOT_IN_BLOOM)
    assert categories.keys() <= MAIN_LABEL.keys()
    assert BLOOM["edges"].keys() <= EDGES.keys()
    for name in LABELS.keys() & categories.keys():
        listed = set(re.findall(r"\w+", categories[name]["properties"]))
        assert {*LABELS[name].audience, *text_fields(LABELS[name])} <= listed, name


def test_the_schema_page_has_every_label_with_its_fields_and_every_edge_type():
    rows = re.findall(r"(?m)^\| (`\w+`.*?) \|(.*)", PAGE)
    for name, label in LABELS.items():
        names = {name, *label.sublabels}
        own = " ".join(row for first, row in rows if names & set(re.findall(r"\w+", first)))
        assert own, f"docs/reference/graph.md lacks a row for {name}"
        missing = {*label.audience, *text_fields(label)} - set(re.findall(r"`(\w+)`", own))
        assert missing == set(), f"the row for {name} in docs/reference/graph.md"
    assert EDGES.keys() - set(re.findall(r"\w+", PAGE)) == set()
    assert set(re.findall(r"-\[:(\w+)\]", PAGE)) <= EDGES.keys()
