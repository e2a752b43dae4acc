"""Keeps a room's past from newcomers until the LLM has read it for confidences.

The rules know only English, so a confidence in another language looks like any message until then.
What is derived has the audience of its whole epoch, so the whole epoch waits.
"""

from graphbrain.graph.store import WriteTx


def hold(tx: WriteTx, roster: str) -> None:
    """Close those past epochs of a member list that have unread messages."""
    tx.rows("audiences/screening/hold", roster=roster)


def release(tx: WriteTx) -> list[str]:
    """Open the epochs that have now been read. Returns the ids of their member lists."""
    rosters: list[str] = tx.value("audiences/screening/release")
    return rosters
