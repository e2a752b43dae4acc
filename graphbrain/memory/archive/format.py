"""What the writer and the reader of an archive agree on."""

from collections import Counter
from functools import cache

from graphbrain.graph import queries
from graphbrain.types.models import Result

FORMAT = "graphbrain-archive"
VERSION = 1


class Archive(Result):
    """The counts of what `Brain.export` wrote or `Brain.restore` read."""

    messages: int
    """`Memory` nodes, so notes and summaries count too."""
    people: int
    """`Person` nodes, so the agent and merged ids count too."""
    rooms: int
    nodes: int
    edges: int

    @classmethod
    def of(cls, nodes: Counter[str], edges: int) -> "Archive":
        """Make the counts for an export or a restore.

        Args:
            nodes: How many nodes there are of each label.
            edges: How many edges there are in all.
        """
        return cls(
            messages=nodes["Memory"],
            people=nodes["Person"],
            rooms=nodes["Room"],
            nodes=nodes.total(),
            edges=edges,
        )


@cache
def schema_version() -> int:
    files = (queries.ROOT / "migrations").glob("*.cypher")
    return max(int(file.stem.partition("_")[0]) for file in files)
