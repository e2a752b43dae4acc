"""Removes the data derived from some memories. Neighbouring messages are not read again."""

from collections.abc import Sequence
from typing import NamedTuple

from graphbrain.graph.store import WriteTx
from graphbrain.ingest import signals
from graphbrain.social import relations, taglines, ties


class Cleanup(NamedTuple):
    """The tallies to rebuild and people to check once the memories are edited or deleted."""

    pairs: list[tuple[str, str]]
    people: list[str]

    def settle(self, tx: WriteTx) -> None:
        ties.rebuild(tx, self.pairs)
        tx.rows("social/people/forget_unused", ids=self.people)


def detach(tx: WriteTx, ids: Sequence[str]) -> Cleanup:
    taglines.withdraw(tx, evidence=ids)
    (row,) = tx.rows("ingest/messages/detach", ids=ids)
    signals.withdraw(tx, row["signals"])
    if row["claims"]:
        relations.tidy(tx, tx.value("ingest/claims/withdraw", ids=row["claims"]))
    pairs = [(speaker, person) for speaker, person in row["pairs"] if speaker]
    return Cleanup(pairs, sorted({person for _, person in row["pairs"]}))


def delete(tx: WriteTx, ids: Sequence[str]) -> Cleanup:
    cleanup = detach(tx, ids)
    tx.rows("ingest/messages/delete", ids=ids)
    return cleanup
