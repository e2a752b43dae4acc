"""What an audience already knows, which is all that may go into something derived for it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from graphbrain.audiences import audiences
from graphbrain.audiences.audiences import PUBLIC, Audience
from graphbrain.graph.store import Tx
from graphbrain.social import mentions

_CROWD = 150  # more listeners count as the public, so that a message costs the same in any room
_EPOCHS = 200  # how far back an open room's own past counts


@dataclass(frozen=True)
class Knowledge:
    listeners: frozenset[str] | None
    """`None` if they are too many to ask after, or if anybody may yet join them."""
    audiences: list[str]
    """Whoever may hear the audience may hear these too."""

    @classmethod
    def of(cls, tx: Tx, audience: Audience) -> Self:
        own = {PUBLIC.id, audience.id}
        if audience.history == "sealed":
            own |= {replace(audience, history="closed").id, replace(audience, history="open").id}
        listeners = frozenset(audiences.listeners(tx, audience, _CROWD + 1))
        if not 0 < len(listeners) <= _CROWD:
            return cls(None, sorted(own))
        visible = set(audiences.visible(tx, listeners))
        if audience.history == "open":  # later members will know this room's past and no more
            epochs = range((audience.epoch or 0) + 1)[-_EPOCHS:]
            past = {Audience("epoch", audience.room, epoch, "open").id for epoch in epochs}
            return cls(None, sorted(own | visible & past))
        return cls(listeners, sorted(own | visible))

    def knows_of(self, tx: Tx, people: Collection[str]) -> set[str]:
        return mentions.known_to(tx, self.listeners, self.audiences, people) if people else set()
