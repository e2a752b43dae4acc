"""Every label and edge type that a brain stores, with its audience, its text and its evidence.

Export, restore and erasure are driven by this table: see `@union` and `@text_of` in `queries.py`.
To add a label, an edge type or a text field, add it here and run `tests/test_schema.py`, whose
failures name what else must follow: a migration, a neomodel class, `docs/reference/graph.md`.
"""

from dataclasses import dataclass
from typing import Literal

_HEARD = ("audience",)


@dataclass(frozen=True)
class Label:
    """A kind of node. Each has the key `(tenant, agent, id)`."""

    name: str
    audience: tuple[str, ...] = ()
    """The properties that hold an audience's id. The first decides who may read the node."""
    text: tuple[str, ...] = ()
    """The properties in which a person could be named: strings or lists of them, or one element
    of a list, as in `holder[1]`."""
    evidence: tuple[str, ...] = ()
    """The labels that its `EVIDENCE` edges lead to. Retracting such a node takes this one back."""
    erasure: Literal["delete", "custom"] = "delete"
    """With `delete`, erasing a person deletes each node whose text names them, or which only they
    could hear. With `custom`, a step of `memory/erasure.py` is written for this label."""
    sublabels: tuple[str, ...] = ()
    """Second labels that some of its nodes have."""


@dataclass(frozen=True)
class Edge:
    """A type of edge, which leads from a node with one of the labels `start` to one of `end`."""

    name: str
    start: tuple[str, ...]
    end: tuple[str, ...]
    audience: tuple[str, ...] = ()
    """The property that holds its audience's id. An edge with none is as secret as its ends."""


# Nodes with few edges come first, because a restore deletes what it replaces in this order.
_LABELS = (
    Label(
        "Signal",
        _HEARD,
        text=("text", "topic", "cause", "subject", "key", "value", "quote", "topics", "keywords"),
        evidence=("Memory",),
        erasure="custom",  # withdrawn, together with what the services made from it
        sublabels=("Belief", "Desire", "Intention"),
    ),
    # A topic is reached only through a fact, whose audience it has, and goes with its last one.
    Label("Topic", text=("name",), erasure="custom"),
    Label("Profile", _HEARD, text=("summary", "style", "topics"), erasure="custom"),  # recounted
    Label("Mood"),
    Label("Personality"),
    Label("Temperament"),
    Label("Initiative"),
    Label("Case", evidence=("Signal",)),
    Label("Guideline", evidence=("Case",)),
    Label("Strategy", evidence=("Case",)),
    Label(
        "Memory",
        ("audience", "heard_in"),
        text=("text", "masked", "terms"),
        evidence=("Memory",),
        erasure="custom",  # deleted a page at a time, with what was made from it
    ),
    Label(
        "Claim",
        _HEARD,
        text=("holder[1]", "of[1]", "quote"),
        evidence=("Memory",),
        erasure="custom",  # withdrawn, so that its role or rating falls back on another claim
    ),
    Label("Situation", _HEARD),
    Label("Reflection", _HEARD, text=("text",), evidence=("Memory",)),
    Label("Batch", _HEARD, text=("error",), erasure="custom"),  # every error is blanked
    Label("Tagline", _HEARD, text=("stable_tagline", "current_status"), evidence=("Memory",)),
    Label("Hint", _HEARD, text=("topic",)),
    Label("Request", _HEARD, text=("to",), evidence=("Memory",)),
    Label("Mask"),
    Label("Tombstone"),
    Label("Dyad"),
    Label(
        "Name", text=("key", "words"), evidence=("Memory",), erasure="custom"
    ),  # deleted with its person
    Label("Epoch"),
    Label("Audience"),
    Label("Room"),
    Label("Person", text=("name", "aliases", "unnamed_as"), erasure="custom", sublabels=("Agent",)),
    Label("Brain", text=("embedder_error",), erasure="custom"),  # the error is blanked
)

_PERSON, _MEMORY, _ROOM = ("Person",), ("Memory",), ("Room",)
_EDGES = (
    Edge("TALKS_TO", _PERSON, _PERSON, _HEARD),
    Edge("TALKS_ABOUT", _PERSON, _PERSON, _HEARD),
    Edge("RELATED", _PERSON, _PERSON, _HEARD),
    Edge("RATED", _PERSON, _PERSON, _HEARD),
    Edge("MERGED_INTO", _PERSON, _PERSON),
    Edge("BETWEEN", ("Dyad",), _PERSON),
    Edge("NAMES", ("Name",), _PERSON),
    Edge("MEMBER_OF", _PERSON, _ROOM),
    Edge("FOLLOWS", _ROOM, _ROOM),
    Edge("OF", ("Audience", "Epoch"), _ROOM),
    Edge("IN", _PERSON, ("Audience",)),
    Edge("SAID", _PERSON, _MEMORY),
    Edge("SAID_IN", _MEMORY, _ROOM),
    Edge("VISIBLE_TO", _MEMORY, ("Audience",)),
    Edge("ADDRESSED", _MEMORY, _PERSON, _HEARD),
    Edge("MENTIONS", _MEMORY, _PERSON, _HEARD),
    Edge("AFTER", _MEMORY, _MEMORY),
    Edge("PART_OF", _MEMORY, ("Situation",)),
    Edge("TOOK_PART", _PERSON, ("Situation",)),
    Edge("HELD_IN", ("Situation",), _ROOM),
    Edge("HOLDS", ("Batch",), _MEMORY),
    Edge("AROUND", ("Hint",), _PERSON),
    Edge("DESCRIBES", ("Tagline",), _PERSON),
    Edge("REFERS_TO", ("Tagline",), _PERSON),
    Edge("BELIEVES", _PERSON, ("Signal",)),
    Edge("DESIRES", _PERSON, ("Signal",)),
    Edge("INTENDS", _PERSON, ("Signal",)),
    Edge("REVISES", ("Signal",), ("Signal",)),
    Edge("REPLACES", ("Signal",), ("Signal",)),
    Edge("ABOUT", ("Signal", "Case", "Strategy", "Guideline"), ("Person", "Topic")),
    Edge("COUNTED_IN", ("Signal",), ("Profile",)),
    Edge("PROFILES", ("Profile",), _PERSON),
    Edge("ASKED", _PERSON, ("Request", "Mask")),
    Edge("COVERS", ("Request",), ("Memory", "Person")),
    Edge("RELEASED", ("Request",), _MEMORY),
    Edge("WAS_HEARD_BY", ("Mask",), ("Audience",)),
    Edge("ERASING", ("Brain",), _PERSON),
    Edge(
        "EVIDENCE",
        tuple(label.name for label in _LABELS if label.evidence),
        tuple(dict.fromkeys(source for label in _LABELS for source in label.evidence)),
    ),
)

LABELS = {label.name: label for label in _LABELS}
EDGES = {edge.name: edge for edge in _EDGES}

GROUPS = {
    "all": [*LABELS],
    "with_one_audience": [label.name for label in _LABELS if label.audience == _HEARD],
    "erased_by_text": [label.name for label in _LABELS if label.text and label.erasure == "delete"],
}
"""The sets of labels that a query can repeat a block for, with `@union(group)`."""
