"""Finds the visible memories that are nearest in meaning to a text.

Up to a few thousand, every vector is compared. Beyond that, Neo4j's vector index is asked. It
cannot filter, so its answer may be full of other tenants' and hidden memories. It is then asked for
more, and at last every vector is compared after all. So hidden matches cost time, and crowd out no
visible one.
"""

from graphbrain.endpoints.vectors import Vector
from graphbrain.graph.store import Row, Tx

MOST_COMPARED = 2_000
_MOST_DIMENSIONS = 4_096  # that the index takes
_MARGIN = 4  # candidates for each one wanted. The index is approximate, and misses fewer of more
_WIDENING = 4
_INDEX_PAYS_BELOW = 0.25  # candidates, as a share of the visible memories
_SAMPLE = 300


def alike(tx: Tx, vector: Vector, depth: int, among: Row) -> list[tuple[str, float]]:
    """Up to `depth` ids of nodes, each with its standard deviations of likeness, if over one.

    `among` holds the `audiences`, `since`, `as_of` and `speaker` that a memory must fit.
    """
    if vector.values is None:
        return []
    given = among | {"vector": vector.values, "embedder": vector.embedder, "depth": depth}
    (row,) = tx.rows("memory/alike/exact", most=MOST_COMPARED, **given)
    if row["is_done"]:
        return list(row["alike"])
    visible, candidates = row["visible"], _MARGIN * depth
    if len(vector.values) <= _MOST_DIMENSIONS and tx.value("graph/schema/vector_index"):
        while candidates < _INDEX_PAYS_BELOW * visible:
            (row,) = tx.rows("memory/alike/indexed", candidates=candidates, sample=_SAMPLE, **given)
            if row["found"] == depth:
                return [(id, z) for id, z in row["alike"] if z > 1]
            candidates *= _WIDENING
    return list(tx.rows("memory/alike/exact", most=2**62, **given)[0]["alike"])
