"""What the writer and the reader of an archive agree on."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

from graphbrain.graph import queries
from graphbrain.types.models import Result

FORMAT = "graphbrain-archive"
VERSION = 1


class Archive(Result):
    """What was exported or restored."""

    messages: int
    """`Memory` nodes, so notes and summaries count too."""
    people: int
    """`Person` nodes, so the agent and merged ids count too."""
    rooms: int
    nodes: int
    edges: int

    @classmethod
    def of(cls, nodes: Counter[str], edges: int) -> "Archive":
        return cls(
            messages=nodes["Memory"],
            people=nodes["Person"],
            rooms=nodes["Room"],
            nodes=nodes.total(),
            edges=edges,
        )


@cache
def schema_version() -> int:
    return max(int(file.stem.partition("_")[0]) for file in _files("migrations"))


@cache
def labels() -> frozenset[str]:
    """The labels that the migrations give a key, less those that follow from a signal's `kind`."""
    keyed = frozenset(re.findall(r"FOR \(\w+:(\w+)\) REQUIRE", _text("migrations")))
    return keyed - {"Belief", "Desire", "Intention"}


@cache
def edge_types() -> frozenset[str]:
    """The edge types that any query names, so that a new one needs no entry here."""
    patterns = re.findall(r"-\[\w*:([A-Z_|]+)", _text("**"))
    return frozenset(type for pattern in patterns for type in pattern.split("|"))


def _files(folder: str) -> list[Path]:
    return list(queries.ROOT.glob(f"{folder}/*.cypher"))


def _text(folder: str) -> str:
    names = (file.relative_to(queries.ROOT).with_suffix("") for file in _files(folder))
    return "\n".join(queries.load(name.as_posix()) for name in names)
