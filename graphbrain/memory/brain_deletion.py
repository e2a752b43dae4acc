"""Deletes every node of a brain, in transactions of bounded size.

Meanwhile the `Brain` node has the mark of a restore, so the brain refuses writes and exports. That
node goes last, and deleting again finishes a deletion that was interrupted.
"""

from collections import Counter
from functools import partial

import neo4j

from graphbrain.graph.store import Store, Tx
from graphbrain.memory import deletion
from graphbrain.types.erasure import Erasure
from graphbrain.types.errors import GraphbrainError

_MARK = "deleting"
_EDGES_AT_ONCE = 10_000


def delete_brain(store: Store) -> Erasure:
    total, is_first = Counter[str](), True
    while not total["Brain"]:
        total += store.database.transact(partial(_step, store, is_first), write=True)
        is_first = False
    return Erasure(brains=int(total["Person"] > 0), messages=total["Memory"], rooms=total["Room"])


def _step(store: Store, is_first: bool, transaction: neo4j.ManagedTransaction) -> Counter[str]:
    """Delete some nodes of one label, and count them."""
    tx = Tx(transaction, store.tenant, store.agent)
    tx.rows("graph/brains/lock", events=0)
    (state,) = tx.rows("memory/archive/state")
    nodes = tx.rows("memory/archive/nodes", limit=deletion.AT_ONCE + 1, whole=False)
    # The schema table has memories before member lists, so a reader never finds a room with fewer
    # listeners while there is something to keep from them.
    label = next((node["label"] for node in nodes if node["label"] != "Brain"), "Brain")
    if is_first:
        tx.rows("memory/deletion/mark_brain", mark=_MARK)
    elif state["step"] != _MARK and (label != "Brain" or state["step"]):
        raise GraphbrainError(
            "Another call finished or took over this deletion, and the brain has been written to "
            "since: call delete again to delete that too"
        )
    elements = [node["element"] for node in nodes if node["label"] == label]
    if tx.value("memory/deletion/edges", elements=elements, count=_EDGES_AT_ONCE) == _EDGES_AT_ONCE:
        return Counter()
    tx.rows("memory/deletion/nodes", elements=elements)
    return Counter({label: len(elements)})
