"""Stores computed values, such as closeness, for tools that can show only stored properties.

The values are numbers and fixed labels, never text or ids, so erasing a person can ignore them.
"""

from collections import defaultdict
from functools import partial

from graphbrain.audiences.audiences import ALL
from graphbrain.graph.store import Row, Tx
from graphbrain.runtime import Runtime
from graphbrain.social import dyads
from graphbrain.social.network import network
from graphbrain.social.pairs import dyad_id

_PEOPLE_PER_WRITE = 200  # kept small, because each write blocks the brain's other writers


def annotate(runtime: Runtime) -> None:
    store, now = runtime.store, runtime.time()
    graph = network(store, ALL, (), now, runtime.config)

    def survey(tx: Tx) -> tuple[list[str], list[dyads.Dyad]]:
        ids = tx.value("social/network/ids")
        return ids, dyads.among(tx, ids, ALL, now).get()

    everybody, standings = store.read(survey)
    statuses = {dyad_id(dyad.a, dyad.b): dyad.status for dyad in standings}
    shown: dict[str, Row] = defaultdict(dict)
    for a, b in graph.edges:
        ways = [graph.edges[pair] for pair in ((a, b), (b, a)) if graph.has_edge(*pair)]
        id = dyad_id(a, b)
        shown[a][id] = shown[b][id] = _shown(ways) | {"status": statuses.get(id, "unobserved")}

    rows = []
    for id in everybody:
        row: Row = {"id": id, "dyads": shown[id]}
        if id in graph:
            row["community"] = graph.nodes[id]["community"]
        if graph.has_edge(store.agent, id):
            row |= _shown([graph.edges[store.agent, id]])
        rows.append(row)
    for first in range(0, len(rows), _PEOPLE_PER_WRITE):
        runtime.write(partial(_write, people=rows[first : first + _PEOPLE_PER_WRITE]))


def _shown(ways: list[Row]) -> Row:
    """The properties to store for a tie, taking the closer of its two directions.

    Valence is the same in both directions.
    """
    return {
        "closeness": max(way["closeness"] for way in ways),
        "layer": min(way["layer"] for way in ways),
        "valence": ways[0]["valence"],
    }


def _write(tx: Tx, people: list[Row]) -> None:
    tx.rows("social/network/annotate", people=people)
