"""What the framework adapters share: who is speaking where, and one run that answers them."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

from graphbrain.agents import tools
from graphbrain.agents.messages import ChatMessage
from graphbrain.agents.turn import Answering, has_joined, is_heard_by_all, prepare
from graphbrain.aio.room import AsyncRoom
from graphbrain.memory.recall import MOST
from graphbrain.room import Room
from graphbrain.types import inputs
from graphbrain.types.config import Budget
from graphbrain.types.errors import GraphbrainError, InvalidInputError

PREFIX = "memory_"  # of the tools' names, since many applications have a `search` of their own
_NO_PROMPT = Budget(social=0, minds=0, memories=0, agent=0)
_SERVER_SIDE = ("previous_response_id", "conversation_id", "conversation")


@dataclass(frozen=True)
class Incoming:
    """Where a run's message was said, and by whom. The model can change neither.

        agent.invoke({"messages": [text]}, context=Incoming(room, "ana", id=message_id))

    Give it as the framework's `context` or `deps`, or as the field `incoming` of your own.

    Args:
        room: A `Room` or an `AsyncRoom`. Either works in blocking and in async runs.
        speaker: Who said it. The tools have their rights and no more.
        id: The message's id. With it, a run that is repeated stores the message only once.

    Raises:
        InvalidInputError: If `room` is not a room, or `speaker` or `id` is not an identifier.
    """

    room: Room | AsyncRoom
    speaker: str
    _: KW_ONLY
    id: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.room, Room | AsyncRoom):
            raise InvalidInputError("room must be a Room or an AsyncRoom, from brain.room(...)")
        inputs.identifier(self.speaker, "speaker")
        if self.id is not None:
            inputs.identifier(self.id, "id")


def carried(carrier: object, argument: str) -> Incoming:
    """The `Incoming` in what the application gave the framework as `argument`."""
    if isinstance(carrier, Mapping):
        carrier = carrier.get("incoming")
    if not isinstance(found := getattr(carrier, "incoming", carrier), Incoming):
        raise InvalidInputError(
            f"Run the agent with {argument}=Incoming(room, speaker), "
            f"or give your own {argument} a field `incoming`"
        )
    return found


def room_of(incoming: Incoming) -> Room:
    return incoming.room._original() if isinstance(incoming.room, AsyncRoom) else incoming.room


def definitions(incoming: Incoming) -> list[dict[str, Any]]:
    """The `name`, `description` and `parameters` of each tool."""
    offered = (tool["function"] for tool in tools.offered(room_of(incoming)._runtime.config))
    return [tool | {"name": PREFIX + tool["name"]} for tool in offered]


def refuse_server_history(*settings: Mapping[str, Any] | None) -> None:
    """Providers put their own name before these settings, as in `openai_conversation_id`."""
    for name, value in (pair for given in settings for pair in (given or {}).items()):
        if name == "extra_body" and isinstance(value, Mapping):
            refuse_server_history(value)
        elif value and name.endswith(_SERVER_SIDE):
            raise InvalidInputError(
                f"{name} has the provider replay history that graphbrain cannot filter: "
                "leave it out, since the room supplies the history"
            )


def not_text(setting: str) -> InvalidInputError:
    return InvalidInputError(
        f"graphbrain can check only a reply that is text: leave out {setting}, or use room.prepare"
    )


@dataclass(frozen=True)
class Limits:
    history: int
    budget: Budget | None

    def __post_init__(self) -> None:
        inputs.count(self.history, "history", MOST - 1)
        if not isinstance(self.budget, Budget | None):
            raise InvalidInputError("budget must be a Budget")


@dataclass(frozen=True)
class Exchange:
    """A stored message and the run that answers it. Every method blocks."""

    room: Room
    speaker: str
    message: str
    members: tuple[str, ...]
    """Who was in the room when the run began."""

    @classmethod
    def begin(cls, incoming: Incoming, text: str) -> Self:
        room = room_of(incoming)
        turn = room.prepare(incoming.speaker, text, id=incoming.id, history=0, budget=_NO_PROMPT)
        return cls(room, incoming.speaker, turn.message.id, room.members)

    def compose(self, limits: Limits) -> tuple[str, list[ChatMessage]]:
        """The system prompt and the history, read again for each request to the model, since a
        tool or another process may have had something forgotten since the last."""
        room, budget = self.room, limits.budget or Budget.generous()
        system, *history = prepare(room, self.message, None, limits.history, budget).messages
        if has_joined(room, self.members):
            raise GraphbrainError(
                f"Somebody joined room {room.id!r} during the run, and may not hear what its tools "
                "gave: start a new run"
            )
        return system["content"], history

    def is_heard_by_all(self) -> bool:
        """Not so if the message is delivered again after somebody has joined."""
        return is_heard_by_all(self.room, self.message)

    def call(self, name: str, arguments: object) -> str:
        bound = tools.Binding(self.room, self.speaker, self.message)
        return tools.call(bound, name.removeprefix(PREFIX), arguments)

    def review(self, draft: str) -> str:
        return Answering(self.room, self.message, self.members).review(draft) if draft else ""

    def finish(self, draft: str) -> str:
        return Answering(self.room, self.message, self.members).finish(draft)
