"""One turn of an agent: the message to answer, what a model needs for it, and the reply."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from graphbrain.agents import messages, tools
from graphbrain.agents.messages import ChatMessage
from graphbrain.endpoints.llm import OpenAIModel
from graphbrain.envelope.context import Context
from graphbrain.ingest import records
from graphbrain.perception.rules.assertion import split
from graphbrain.social import identity
from graphbrain.types import inputs
from graphbrain.types.config import Budget
from graphbrain.types.errors import GraphbrainError, InvalidInputError
from graphbrain.types.ids import digest
from graphbrain.types.models import Memory

if TYPE_CHECKING:
    from graphbrain.room import Room

_WITHHELD = "Sorry, I can't help with that here."
_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL)
_MOST_ROUNDS = 5  # of tool calls
_MOST_CHECKED = 40  # sentences of a draft that gives something away


class Answering:
    """What can be done for a stored message. It holds no state, so any process can make one."""

    def __init__(self, room: "Room", id: str) -> None:
        self._room, self._runtime, id = room, room._runtime, inputs.identifier(id, "message")
        record = self._runtime.store.read(lambda tx: records.load(tx, room.id, id))
        if record.speaker in (None, self._runtime.store.agent) or record.audience.kind == "list":
            raise InvalidInputError(
                f"Message {id!r} was not said aloud by a person: give the id that prepare took"
            )
        self._speaker = record.speaker or ""
        self.message: Memory = record.memory(room.id)
        """The message that is being answered, as it was stored."""
        self.tools: list[dict[str, Any]] = tools.offered(self._runtime.config)
        """OpenAI-style definitions of the tools that `call` runs."""

    def call(self, name: str, arguments: str | Mapping[str, Any]) -> str:
        """Run one of `tools` for the model, with the rights of this turn's speaker in this room.

        `arguments` is the model's JSON, as text or parsed. A model's mistake, such as an unknown
        tool, raises nothing: the result says what is wrong, so that it can try again.
        """
        return tools.call(
            tools.Binding(self._room, self._speaker, self.message.id), name, arguments
        )

    def review(self, draft: str, *, otherwise: str = _WITHHELD) -> str:
        """What may be sent of a draft, which is not stored. Use it where `finish` will not do,
        because the reply gets its id only once it is sent.

        It leaves out a model's `<think>` block, and each sentence that `Room.check` objects to.
        If that leaves nothing, or still gives something away, it gives `otherwise`.
        """
        draft = _THOUGHTS.sub("", inputs.text(draft, "draft", 10 * inputs.MAX_TEXT_LENGTH)).strip()
        otherwise = inputs.text(otherwise, "otherwise")
        if self._may_say(draft):
            return draft
        sentences = [*split(draft)]
        for sentence in sentences[::-1] if len(sentences) <= _MOST_CHECKED else ():
            if not self._may_say(draft[sentence.start : sentence.end]):
                draft = draft[: sentence.start] + draft[sentence.end :].lstrip(" ")
        return draft.strip() if draft.strip() and self._may_say(draft) else otherwise

    def finish(
        self,
        draft: str,
        *,
        id: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        otherwise: str = _WITHHELD,
    ) -> str:
        """Check a draft as `review` does, observe it as the agent's reply, and return what to send.

        The check is for whoever is in the room now. An empty draft stores nothing, and nor does
        finishing again with the same one.
        """
        if not (reply := self.review(draft, otherwise=otherwise)):
            return ""
        agent, answered = self._runtime.store.agent, self.message.id
        id = f"reply-{digest(answered, reply)[:16]}" if id is None else id
        return self._room.observe(agent, reply, id=id, reply_to=answered, metadata=metadata).text

    def _may_say(self, text: str) -> bool:
        return self._room.check(text, viewer=self._speaker).ok


class PreparedTurn(Answering):
    """From `Room.prepare`. Give a model `messages` and `tools`, and its draft to `finish`."""

    messages: list[ChatMessage]
    """A system message with the prompt, then the history that all present may hear."""
    context: Context
    """The prompt by itself, with `better_in_private` and `explain()` for the host."""

    def ask(self, model: OpenAIModel) -> str:
        """Have a model draft the reply, running the tools that it calls on the way.

        Raises:
            GraphbrainError: If the endpoint fails or the reply is empty. It can be asked again.
        """
        if not isinstance(model, OpenAIModel):
            raise InvalidInputError("ask takes an OpenAIModel: give any other model turn.messages")
        talk = list(self.messages)
        for rounds_left in range(_MOST_ROUNDS, -1, -1):
            reply = model._converse(talk, self.tools, may_call=rounds_left > 0)
            if not (rounds_left and reply.get("tool_calls")):
                break
            talk.append(reply)
            for call in reply["tool_calls"]:
                result = self.call(call["function"]["name"], call["function"]["arguments"])
                talk.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        if not (draft := _THOUGHTS.sub("", reply["content"] or "").strip()):
            raise GraphbrainError("The model's reply is empty")
        return draft


def prepare(
    room: "Room", id: str, instructions: str | None, history: int, budget: Budget
) -> PreparedTurn:
    turn, runtime = PreparedTurn(room, id), room._runtime
    said, speaker, members = turn.message, turn._speaker, room.members
    recent = room.recent(history + 1, viewer=speaker)
    ids = [line.id for line in recent]
    if said.id in ids:  # later ones are there if the message is delivered again
        lines = recent[: ids.index(said.id) + 1]
    else:
        lines = [line for line in recent[len(recent) > history :] if line.at <= said.at]
        # `recent` has no confidence where there are unknown listeners, though they just heard it.
        # A late message, on the other hand, may be from before somebody joined.
        kept = runtime.store.read(lambda tx: identity.canonical(tx, members))
        lines += [said] if room.who_knows(said.id).issuperset(kept.values()) else []
    text = said.text if lines and lines[-1].id == said.id else None
    turn.context = room.context(speaker, text, budget=budget, exclude=[line.id for line in lines])

    agent, people = (
        runtime.store.agent,
        {speaker, *members[: messages.MOST_NAMED], *(line.speaker or speaker for line in lines)},
    )
    names = runtime.store.read(
        lambda tx: dict(tx.value("social/people/names", ids=[agent, *people]))
    )
    turn.messages = messages.compose(
        turn.context.prompt,
        lines,
        names,
        agent=agent,
        viewer=speaker,
        present=[*dict.fromkeys([speaker, *members])],
        has_others=room.partial or room.public,
        instructions=instructions,
    )
    return turn
