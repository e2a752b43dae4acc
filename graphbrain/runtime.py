"""What a brain and its rooms share."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, TypeVar

from graphbrain.audiences import audiences, rooms
from graphbrain.audiences.audiences import Audience
from graphbrain.endpoints import tokens
from graphbrain.endpoints.llm import LLM
from graphbrain.endpoints.vectors import Vector, Vectors
from graphbrain.graph.store import Store, Tx, WriteTx
from graphbrain.social import people
from graphbrain.types import inputs
from graphbrain.types.config import Config
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.models import Everyone, Place
from graphbrain.types.signal import AsHeard, checked_audience

T = TypeVar("T")
Clock = Callable[[], datetime]


@dataclass(frozen=True)
class Runtime:
    store: Store
    config: Config
    clock: Clock | None
    model: LLM | None
    vectors: Vectors | None

    @property
    def llm(self) -> LLM | None:
        """The host's model, with each answer counted for `status`. Call it outside transactions."""
        if (model := self.model) is None:
            return None

        def counted(instructions: str, text: str, schema: dict[str, Any]) -> str:
            reply = model(instructions, text, schema)
            sent = sum(map(_tokens, (instructions, text, json.dumps(schema))))
            self.write(
                lambda tx: tx.rows("graph/brains/count_call", input=sent, output=_tokens(reply))
            )
            return reply

        return counted

    @property
    def screens_history(self) -> bool:
        """Whether the LLM must read a room's past for confidences before a newcomer hears it."""
        return self.config.honour_requests and self.model is not None

    def now(self) -> datetime:
        return inputs.moment(self.clock(), "the clock's time") if self.clock else datetime.now(UTC)

    def time(self, at: datetime | None = None) -> datetime:
        """The time that a caller gave, or else the clock's, in UTC."""
        return inputs.utc(at) or self.now().astimezone(UTC)

    def embed(self, texts: Sequence[str]) -> Sequence[Vector | None]:
        """A vector for each text, if there is an embedder and it works."""
        return (self.vectors and self.vectors.attempt(texts)) or [None] * len(texts)

    def write(self, work: Callable[[WriteTx], T], *, events: int = 1) -> T:
        """Commit `work`. A brain's first write also creates its agent."""

        def with_agent(tx: WriteTx) -> T:
            if tx.is_first:
                people.create(tx, [tx.agent])
            return work(tx)

        return self.store.write(with_agent, events=events)

    def read_for(self, present: Iterable[str] | None, work: Callable[[Tx, list[str]], T]) -> T:
        """Run `work` with the audiences that take in everybody present.

        `present` is the argument of a public read, where `None` asks for the operator's view.
        """
        if present is None:
            return self.store.read(lambda tx: work(tx, audiences.ALL))
        listeners, now = inputs.identifiers(present, "present"), self.time()
        return self.store.read(lambda tx: work(tx, audiences.visible(tx, listeners, now)))

    def own(self, room: Place) -> str:
        """The id of a room, which must be this brain's."""
        if room != Place(self.store.tenant, self.store.agent, room.id):
            raise InvalidInputError(
                f"{room!r} belongs to another agent or tenant: open the room on this brain"
            )
        return room.id

    def audience(self, given: object) -> Callable[[Tx], Audience]:
        """Check an audience now; a room's is read later, under the write's lock."""
        match checked_audience(given):
            case Everyone():
                return lambda _: audiences.PUBLIC
            case Place() as room:
                id = self.own(room)
                return lambda tx: rooms.load(tx, id).audience()
            case AsHeard():
                raise InvalidInputError(
                    "observation.audience means nothing outside a mapping: "
                    "give a list of ids, a Room or graphbrain.EVERYONE"
                )
            case ids:
                return lambda tx: Audience.of(ids, tx.agent)


def _tokens(text: object) -> int:
    """A host's own callable may return anything."""
    return (
        tokens.count(text[:1_000_000].encode(errors="replace").decode())
        if isinstance(text, str)
        else 0
    )
