"""The `Dyad` node that stands for two people with any edge between them."""

from collections.abc import Iterable, Sequence

from graphbrain.graph.store import Tx
from graphbrain.types.ids import digest


def dyad_id(a: str, b: str) -> str:
    return digest(*sorted((a, b)))


def redraw(tx: Tx, pairs: Iterable[Sequence[str]]) -> None:
    """Create or delete the `Dyad` nodes of these pairs to match the edges that now join them."""
    if rows := {dyad_id(a, b): {"a": a, "b": b} for a, b in pairs if a != b}:
        tx.rows("social/ties/redraw", pairs=[row | {"dyad": id} for id, row in rows.items()])
