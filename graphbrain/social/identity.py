"""Resolves people who have been merged, and so have several ids.

Writes ignore merges and use the ids that they were given. `absorb` then moves the new edges to the
person who was kept. Reads therefore find one node, and `unmerge` can restore every edge.
"""

from collections.abc import Collection, Iterable

from graphbrain.graph.store import Tx, WriteTx
from graphbrain.social import pairs


def canonical(tx: Tx, ids: Collection[str]) -> dict[str, str]:
    """For each id, the id of the person whom it stands for."""
    same = {id: id for id in ids}
    if isinstance(tx, WriteTx) and not tx.has_merges:
        return same
    return same | dict(tx.value("social/identity/canonical", ids=list(same)))


def merged_among(tx: WriteTx, ids: Iterable[str]) -> list[str]:
    """Those of `ids` that are merged into somebody else."""
    return [id for id, kept in canonical(tx, set(ids)).items() if id != kept]


def merged_with(tx: WriteTx, ids: Collection[str]) -> set[str]:
    """`ids`, and every other id of the same people."""
    return {
        *ids,
        *(tx.value("social/identity/merged_with", ids=list(ids)) if tx.has_merges else ()),
    }


def absorb(tx: WriteTx, ids: Iterable[str]) -> None:
    """Move these people's new edges to whoever they are merged into. Call after adding edges."""
    if tx.has_merges and (given := sorted(set(ids))):
        pairs.redraw(tx, tx.value("social/identity/absorb", ids=given))
