"""Keeps messages from newcomers until the LLM has read them for confidences.

The rules know only English, so until then a confidence in another language looks like any message.
The few messages since the last tick are sealed one by one, and opened again once they are read. For
a backlog that would take too long, so its whole epochs wait.
"""

from graphbrain.ingest import records, sealing
from graphbrain.ingest.records import node_id
from graphbrain.ingest.rereading import reconsider
from graphbrain.ingest.rewriting import Writer

_FEW = 50


def hold(writer: Writer, roster: str) -> None:
    """Call it whenever somebody may have come to hear unread messages of a member list's past."""
    if writer.runtime.screens_history:
        _hold(writer, roster)


def _hold(writer: Writer, roster: str) -> None:
    tx = writer.tx
    for audience, messages in tx.value("ingest/screening/unread", roster=roster, count=_FEW + 1):
        if len(messages) > _FEW:
            tx.rows("ingest/screening/mark", audiences=[audience], memories=[])
            continue
        for room, id in messages:
            sealing.seal(writer, room, records.load(tx, room, id))
        tx.rows("ingest/screening/mark", audiences=[], memories=[node_id(*m) for m in messages])


def release(writer: Writer) -> int:
    """Open what has now been read. Returns how many messages the LLM is to read once more."""
    tx = writer.tx
    (held,) = tx.rows("ingest/screening/held")
    for room, id in held["messages"]:
        sealing.unseal(writer, room, records.load(tx, room, id))
    for roster in held["rosters"]:
        tx.rows("ingest/screening/unmark", roster=roster)
        _hold(writer, roster)
        reconsider(tx, writer.runtime.config, roster=roster)
    return len(held["messages"])
