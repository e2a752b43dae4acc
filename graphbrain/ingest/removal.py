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


def detach(tx: WriteTx, ids: Sequence[str], *, keep_retracted: bool = False) -> Cleanup:
    taglines.withdraw(tx, evidence=ids)
    (row,) = tx.rows("ingest/messages/detach", ids=ids, keep_retracted=keep_retracted)
    signals.withdraw(tx, row["signals"])
    if row["claims"]:
        relations.tidy(tx, tx.value("ingest/claims/withdraw", ids=row["claims"]))
    pairs = [(speaker, person) for speaker, person in row["pairs"] if speaker]
    return Cleanup(pairs, sorted({person for _, person in row["pairs"]}))


def delete(tx: WriteTx, ids: Sequence[str]) -> Cleanup:
    """Delete memories, and whatever was passed on from them or granted at their asking."""
    copies = revoke(tx, tx.value("ingest/requests/resting_on", ids=ids))
    ids = [*dict.fromkeys([*ids, *copies])]
    cleanup = detach(tx, ids)
    tx.rows("ingest/messages/delete", ids=ids)
    return cleanup


def revoke(tx: WriteTx, requests: Sequence[str]) -> list[str]:
    """Mark requests as undone and take back their grants. Returns the copies, to be deleted."""
    if not requests:
        return []
    (row,) = tx.rows("ingest/requests/undo", ids=requests)
    unread(tx, row["since"])
    return list(row["copies"])


def unread(tx: WriteTx, nodes: Sequence[str]) -> None:
    """Drop what the LLM read in some messages, and queue them for it again.

    A model may have drawn on anything that it was shown, whether or not it said so.
    """
    if nodes:
        taglines.withdraw(tx, evidence=nodes)
        signals.withdraw(tx, tx.value("ingest/batches/reopen", ids=nodes))
