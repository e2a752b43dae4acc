"""The steps of a turn that are the host's to take, served as MCP prompts.

Some hosts let a model or a user get a prompt by its name and arguments. So a step's arguments are
in `_meta`, and a request that lacks them there does nothing.
"""

from typing import Any

from graphbrain import InvalidInputError
from graphbrain.mcp.caller import Caller
from graphbrain.types.inputs import Identifier, Identifiers, Input, Metadata, Words


class Step(Input):
    def run(self, caller: Caller) -> dict[str, Any]:
        raise NotImplementedError


class Members(Step):
    members: Identifiers
    partial: bool | None = None

    def run(self, caller: Caller) -> dict[str, Any]:
        room = caller.brain.room(caller.required("room"), self.members, partial=self.partial)
        return {"members": room.members}


class Observe(Step):
    text: Words
    reply_to: Identifier | None = None
    confidential: bool = False
    metadata: Metadata | None = None

    def run(self, caller: Caller) -> dict[str, Any]:
        room, speaker = caller.member(is_speaking=True)
        said = room.observe(speaker, id=caller.given("message"), **dict(self))
        return {"message": said.id}


class Prepare(Observe):
    instructions: Words | None = None
    history: int = 20

    def run(self, caller: Caller) -> dict[str, Any]:
        room, speaker = caller.member(is_speaking=True)
        turn = room.prepare(speaker, id=caller.given("message"), **dict(self))
        return {"message": turn.message.id, "messages": turn.messages}


class Finish(Step):
    draft: str
    id: Identifier | None = None

    def run(self, caller: Caller) -> dict[str, Any]:
        return {"reply": caller.answering(*caller.member()).finish(self.draft, id=self.id)}


_STEPS: dict[str, type[Step]] = {
    "members": Members,
    "observe": Observe,
    "prepare": Prepare,
    "finish": Finish,
}


def take(name: str, caller: Caller) -> dict[str, Any]:
    if name not in _STEPS:
        raise InvalidInputError(f"There is no such prompt. Use one of {', '.join(_STEPS)}")
    if not isinstance(arguments := caller.meta.get("graphbrain/arguments"), dict):
        raise InvalidInputError(
            'The host must set "graphbrain/arguments" in the request\'s _meta, to a JSON object'
        )
    return _STEPS[name](**arguments).run(caller)
