"""One turn of an agent: the message to answer, what a model needs for it, and the reply."""

import re
from collections.abc import Collection, Mapping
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
_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>|\A\s*<think(?:ing)?>.*", re.DOTALL)
_MOST_ROUNDS = 5  # of tool calls
_MOST_CHECKED = 40  # sentences of a draft that gives something away


class Answering:
    """What can be done for a stored message. Any process can make one from the message's id.

    `written_for` are the members when the prompt was made. Without it, they are taken to be those
    who may hear the message.
    """

    def __init__(self, room: "Room", id: str, written_for: Collection[str] | None = None) -> None:
        self._room, self._runtime, id = room, room._runtime, inputs.identifier(id, "message")
        record = self._runtime.store.read(lambda tx: records.load(tx, room.id, id))
        if record.speaker in (None, self._runtime.store.agent) or record.audience.kind == "list":
            raise InvalidInputError(
                f"Message {id!r} was not said aloud by a person: give the id that prepare took"
            )
        self._speaker = record.speaker or ""
        self._written_for = written_for
        self.message: Memory = record.memory(room.id)
        """The message that is being answered, as it was stored."""
        self.tools: list[dict[str, Any]] = tools.offered(self._runtime.config)
        """OpenAI-style definitions of the tools that `call` runs."""

    def call(self, name: str, arguments: str | Mapping[str, Any]) -> str:
        """Run one of `tools` for the model, with the rights of this turn's speaker in this room.

            result = turn.call("search", '{"query": "plumber"}')

        Args:
            name: The tool that the model called.
            arguments: The model's JSON, as text or parsed.

        Returns:
            The text to send back as the tool's result. A model's mistake, such as an unknown tool,
            raises nothing: the text says what is wrong, so that the model can try again.
        """
        return tools.call(
            tools.Binding(self._room, self._speaker, self.message.id), name, arguments
        )

    def review(self, draft: str, *, otherwise: str = _WITHHELD) -> str:
        """Remove from a draft what may not be sent, and store nothing.

            reply = turn.review(draft)
            room.observe(brain.agent, reply, id=send(reply), reply_to=turn.message.id)

        Use it in place of `finish` where the reply gets its id only once it is sent. It removes a
        model's `<think>` block, and each sentence that `Room.check` flags.

        Args:
            draft: The model's reply.
            otherwise: What to return if nothing safe is left. It is also returned if somebody has
                joined since `prepare`, because the model knew what they may not: prepare again.

        Returns:
            The text to send.
        """
        draft = _THOUGHTS.sub("", inputs.text(draft, "draft", 10 * inputs.MAX_TEXT_LENGTH)).strip()
        otherwise = inputs.text(otherwise, "otherwise")
        is_heard = is_heard_by_all(self._room, self.message.id)
        if has_joined(self._room, self._written_for) if self._written_for else not is_heard:
            return otherwise
        # Unknown listeners are not counted as hearing a confidence, though they just have.
        answered = records.node_id(self._room.id, self.message.id) if is_heard else None

        def may_say(text: str) -> bool:
            return self._room._check(text, self._speaker, None, answered).ok

        if may_say(draft):
            return draft
        sentences = [*split(draft)]
        for sentence in sentences[::-1] if len(sentences) <= _MOST_CHECKED else ():
            if not may_say(draft[sentence.start : sentence.end]):
                draft = draft[: sentence.start] + draft[sentence.end :].lstrip(" ")
        return draft.strip() if draft.strip() and may_say(draft) else otherwise

    def finish(
        self,
        draft: str,
        *,
        id: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        otherwise: str = _WITHHELD,
    ) -> str:
        """Check a draft as `review` does, and observe the result as the agent's reply.

        The check is for whoever is in the room now. An empty draft stores nothing.

        Args:
            draft: The model's reply.
            id: Your own id for the reply. By default it is made from the text, so finishing again
                with the same draft stores nothing twice.
            metadata: Your own JSON to store with the reply.
            otherwise: What to store and return if nothing safe is left of the draft, or if somebody
                has joined since `prepare`.

        Returns:
            The text to send, which may differ from the draft.
        """
        if not (reply := self.review(draft, otherwise=otherwise)):
            return ""
        agent, answered = self._runtime.store.agent, self.message.id
        id = f"reply-{digest(answered, reply)[:16]}" if id is None else id
        return self._room.observe(agent, reply, id=id, reply_to=answered, metadata=metadata).text


class PreparedTurn(Answering):
    """A message to the agent, with all that a model needs to answer it.

        turn = room.prepare("ana", "When does the plumber come?")
        reply = turn.finish(model(messages=turn.messages, tools=turn.tools))

    Get one from `Room.prepare`. Give your model `messages` and `tools`, run its tool calls with
    `call`, and give its draft to `finish`. For an `OpenAIModel`, `ask` does the first two.
    """

    messages: list[ChatMessage]
    """A system message with the prompt, then the history that all present may hear."""
    context: Context
    """The prompt by itself, with `better_in_private` and `explain()` for the host."""

    def ask(self, model: OpenAIModel) -> str:
        """Have a model draft the reply, running up to five rounds of its tool calls.

            reply = turn.finish(turn.ask(llm))

        Args:
            model: The model to ask. For any other client, use `messages`, `tools` and `call`.

        Returns:
            The draft, which is neither checked nor stored until you give it to `finish`.

        Raises:
            GraphbrainError: If the endpoint fails or the reply is empty. You may ask again.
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


def is_heard_by_all(room: "Room", id: str) -> bool:
    """Whether every member may hear a message. Not so if it is from before somebody joined."""
    members = room.members
    kept = room._runtime.store.read(lambda tx: identity.canonical(tx, members))
    return room.who_knows(id).issuperset(kept.values())


def has_joined(room: "Room", earlier: Collection[str]) -> bool:
    """A room with unknown listeners has allowed for newcomers from the start."""
    return not (room.partial or room.public or set(room.members) <= set(earlier))


def _history(room: "Room", said: Memory, most: int) -> list[Memory]:
    """The lines before a message that all present may hear, and then it, if they may."""
    recent = room.recent(most + 1, viewer=said.speaker)
    ids = [line.id for line in recent]
    if said.id not in ids:
        lines = [line for line in recent[len(recent) > most :] if line.at <= said.at]
        # `recent` has no confidence where there are unknown listeners, though they just heard it.
        return [*lines, said] if is_heard_by_all(room, said.id) else lines
    # A message that waited its turn is followed by the agent's replies to those before it.
    place, agent = ids.index(said.id), room._runtime.store.agent
    own = [line for line in recent[place + 1 :] if line.speaker == agent]
    stored = room._runtime.store.read(lambda tx: records.find(tx, room.id, [o.id for o in own]))
    answering = {id for id, record in stored.items() if record.reply_to in ids[:place]}
    return [*recent[:place], *(line for line in own if line.id in answering), recent[place]]


def prepare(
    room: "Room", id: str, instructions: str | None, history: int, budget: Budget
) -> PreparedTurn:
    members, runtime = room.members, room._runtime
    turn = PreparedTurn(room, id, members)
    said, speaker = turn.message, turn._speaker
    lines = _history(room, said, history)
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
        is_withheld=text is None,
        instructions=instructions,
    )
    return turn
