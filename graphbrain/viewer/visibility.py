"""Limits the viewer to what a chosen set of people may all know."""

import uuid
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from graphbrain import Brain
from graphbrain.graph import queries

Json = dict[str, Any]

_STRANGER = uuid.uuid4().hex  # somebody who is not in the graph has heard only what is public


def query(brain: Brain, name: str, **parameters: Any) -> list[Json]:
    return brain.cypher(queries.load(name), **parameters)


class Sight:
    """What the chosen people may all see. With nobody chosen it is the operator's view."""

    def __init__(
        self, brain: Brain, present: Sequence[str], room: str | None, now: datetime
    ) -> None:
        self.brain, self.room, self.now = brain, room, now
        self.present = list(present) or None
        """What to pass as `present` to the brain's reads."""
        if present and room is not None and brain.room(room).public:
            self.present = [*present, _STRANGER]

    @cached_property
    def audiences(self) -> list[str]:
        """What to pass as `$audiences`."""
        return list(
            query(self.brain, "viewer/audiences", present=self.present, now=self.now)[0][
                "audiences"
            ]
        )

    def query(self, name: str, **parameters: Any) -> list[Json]:
        return query(self.brain, name, audiences=self.audiences, **parameters)
