"""What an audience already knows, which is all that may go into something derived for it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from graphbrain.audiences.audiences import PUBLIC, Audience
from graphbrain.graph.raw import native
from graphbrain.graph.store import Later, Row, Tx
from graphbrain.perception.roles import FLOORS
from graphbrain.social.kinship import FAMILIES
from graphbrain.social.role_graph import Edge, RoleGraph

_CROWD = 150  # more listeners count as the public, so that a message costs the same in any room
EPOCHS = 200  # how far back an open room's own past counts
_FOLLOWED = sorted({*FLOORS, *(kind for family in FAMILIES for kind in family)})


@dataclass(frozen=True)
class Knowledge:
    listeners: frozenset[str] | None
    """`None` if they are too many to ask after, or if anybody may yet join them."""
    audiences: list[str]
    """Whoever may hear the audience may hear these too."""
    acquaintances: set[str]
    """Those of the people asked after whom all of the listeners have heard of."""


class Known(NamedTuple):
    by_audience: dict[Audience, Knowledge]
    roles: RoleGraph
    kept: dict[str, str]
    """For each id whose roles were asked for, the id after merges."""
    names: dict[str, str]
    once_unnamed: set[str]


def of(tx: Tx, audience: Audience, candidates: Collection[str] = ()) -> Knowledge:
    """What one audience knows, and which of `candidates` it has heard of."""
    return load(tx, [audience], candidates, (), with_chains=False).get().by_audience[audience]


def load(
    tx: Tx,
    audiences: Sequence[Audience],
    candidates: Collection[str],
    people: Collection[str],
    *,
    with_chains: bool,
) -> Later[Known]:
    """What each of `audiences` knows, and the roles of `people` that any of them may hear.

    `with_chains` adds the roles of any chain of up to six between two of those people.
    """

    def known(row: Row) -> Known:
        views = (
            Knowledge(ids and frozenset(ids), sorted(visible), set(acquaintances))
            for ids, visible, acquaintances in row["views"]
        )
        genders = {id: gender for id, _, gender, _ in row["people"] if gender}
        return Known(
            dict(zip(audiences, views, strict=True)),
            RoleGraph((Edge(*edge) for edge in native(row["roles"])), genders),
            dict(row["kept"]),
            {id: name for id, name, _, _ in row["people"]},
            {id for id, _, _, was_unnamed in row["people"] if was_unnamed},
        )

    return tx.later(
        "ingest/knowledge",
        asked=list(map(_asked, audiences)),
        crowd=_CROWD,
        candidates=sorted(candidates),
        people=sorted(people),
        kinds=_FOLLOWED,
        with_chains=with_chains,
    ).then(known)


def _asked(audience: Audience) -> Row:
    own, past = {PUBLIC.id, audience.id}, None
    if audience.history == "sealed":
        own |= {replace(audience, history="closed").id, replace(audience, history="open").id}
    if audience.history == "open":  # later members will know this room's past and no more
        epochs = range((audience.epoch or 0) + 1)[-EPOCHS:]
        past = [Audience("epoch", audience.room, epoch, "open").id for epoch in epochs]
    return audience.row() | {"own": sorted(own), "past": past}
