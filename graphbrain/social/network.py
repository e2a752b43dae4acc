"""Everybody's circle at once, as a networkx graph."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from graphbrain.graph.store import Store, Tx
from graphbrain.social.circle import circle
from graphbrain.types.config import Config
from graphbrain.types.models import RelationalProfile

if TYPE_CHECKING:
    import networkx as nx

_EGOS = 100  # circles in one transaction, which has a timeout


def network(
    store: Store, visible: list[str], present: Collection[str], now: datetime, config: Config
) -> "nx.DiGraph[str]":
    """An edge leads from each person to everybody in their circle."""
    import networkx as nx  # slow to import

    def circles(tx: Tx, egos: Sequence[str]) -> list[tuple[str, RelationalProfile]]:
        return [(ego, tie) for ego in egos for tie in circle(tx, ego, visible, now, config).get()]

    people = store.read(
        lambda tx: tx.value("social/network/people", audiences=visible, present=list(present))
    )
    graph: nx.DiGraph[str] = nx.DiGraph()
    for id, name, _ in people:
        graph.add_node(id, name=name, is_agent=id == store.agent, community=None)
    tied = [id for id, _, is_tied in people if is_tied]
    for first in range(0, len(tied), _EGOS):
        for ego, tie in store.read(partial(circles, egos=tied[first : first + _EGOS])):
            if tie.person in graph:  # not somebody who came meanwhile
                graph.add_edge(
                    ego,
                    tie.person,
                    closeness=tie.closeness_score,
                    layer=tie.dunbar_layer,
                    rank=tie.rank,
                    valence=tie.valence,
                    trust=tie.trust_score,
                    interactions=tie.interactions,
                    roles=tie.roles,
                )
    for number, members in enumerate(_communities(graph, store.agent)):
        for id in members:
            graph.nodes[id]["community"] = number
    return graph


def _communities(graph: "nx.DiGraph[str]", agent: str) -> list[list[str]]:
    """Louvain's groups by closeness both ways (Blondel et al., 2008), the largest first.

    The agent is tied to everybody and would join every group, so it is in none.
    """
    import networkx as nx

    ties: nx.Graph[str] = nx.Graph()
    ties.add_nodes_from(id for id in graph if id != agent)
    for a, b, tie in graph.edges(data=True):
        if agent not in (a, b) and tie["closeness"] > 0:
            back = ties.edges[a, b]["weight"] if ties.has_edge(a, b) else 0
            ties.add_edge(a, b, weight=back + tie["closeness"])
    groups = [sorted(group) for group in nx.community.louvain_communities(ties, seed=0)]
    return sorted(groups, key=lambda group: (-len(group), group))
