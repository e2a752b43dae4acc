"""Limits the viewer's reads to what some chosen people have all heard."""

import uuid
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from graphbrain import Brain
from graphbrain.audiences.audiences import ALL
from graphbrain.graph import queries

Json = dict[str, Any]

_STRANGER = uuid.uuid4().hex  # somebody who is not in the graph has heard only what is public


def query(brain: Brain, name: str, **parameters: Any) -> list[Json]:
    return brain.cypher(queries.load(name), **parameters)


class Sight:
    """What the chosen people may all see. With nobody chosen it is the operator's view."""

    def __init__(self, brain: Brain, present: Sequence[str], room: str | None) -> None:
        self.brain = brain
        self.present = list(present) or None
        """What to pass as `present` to the brain's reads."""
        if present and room is not None and brain.room(room).public:
            self.present = [*present, _STRANGER]

    @cached_property
    def audiences(self) -> list[str]:
        """What to pass as `$audiences`, from the same query that a prompt begins with."""
        if self.present is None:
            return ALL
        no_room: Json = {"room": None, "members": False, "count": 0, "window": 0, "reach": 0}
        (row,) = query(self.brain, "audiences/scene", people=self.present, keys=[], **no_room)
        return list(row["scene"]["audiences"])

    def query(self, name: str, **parameters: Any) -> list[Json]:
        return query(self.brain, name, audiences=self.audiences, **parameters)
