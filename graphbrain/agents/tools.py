"""The tools that a model gets for a turn.

The room and the speaker are bound by the host, and no argument names either. Reads use only what
everybody present may hear, and writes are decided as the speaker's own requests would be.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from pydantic import Field

from graphbrain.endpoints import asking
from graphbrain.envelope.markup import element, label
from graphbrain.ingest.requests import by_tool
from graphbrain.types.config import Budget, Config
from graphbrain.types.errors import InvalidInputError, NotFoundError
from graphbrain.types.findings import RequestFinding
from graphbrain.types.inputs import MAX_TEXT_LENGTH, Identifier, Identifiers, Input, Words

if TYPE_CHECKING:
    from graphbrain.room import Room

_FOUND = Budget(social=0, minds=300, memories=700, agent=0)
_MOST_FACTS = 20
_LONGEST_LINE = 400
_LONGEST_NOTE = 1_000


class Binding(NamedTuple):
    room: "Room"
    speaker: str
    message: str | None
    """The id of the speaker's message that is being answered. The tools that write need one."""

    def request(self, found: RequestFinding) -> str:
        id = self.require_message()
        return self.room._write(
            lambda writer: by_tool.request(writer, self.room.id, id, found)
        ).sentence()

    def require_message(self) -> str:
        if self.message is None:
            raise NotFoundError("There is no message of the speaker's to act on")
        return self.message


class Tool(Input):
    """A tool's docstring and fields are what the model is shown."""

    widens_or_deletes: ClassVar[bool] = False

    def run(self, bound: Binding) -> str:
        raise NotImplementedError


class Search(Tool):
    """Search your memory of past talk. Try other words if the first find nothing."""

    query: Words = Field(
        description='Words or a question. It may name people and days: "Ben, Monday"'
    )

    def run(self, bound: Binding) -> str:
        exclude = [bound.message] if bound.message else []
        found = bound.room.context(bound.speaker, self.query, budget=_FOUND, exclude=exclude)
        return found.prompt or "Nothing found."


class About(Tool):
    """What you know of a person: relatives, facts, plans and promises."""

    person: Identifier = Field(description="Their name")

    def run(self, bound: Binding) -> str:
        room, viewer = bound.room, bound.speaker
        person = viewer if self.person.casefold() in ("me", "i", "myself") else self.person
        hub = room.about(person, viewer=viewer)
        ties = (f"{tie.name} is their {' and '.join(tie.roles)}" for tie in hub.circle if tie.roles)
        facts = room.facts(person, viewer=viewer)[:_MOST_FACTS]
        lines = [
            *(("tagline", text) for text in (hub.stable_tagline, hub.current_status) if text),
            *(("role", tie) for tie in ties),
            *(("fact", f"{f.text} ({f.status}, said {f.at:%Y-%m-%d})") for f in facts),
        ]
        told = "\n".join(element(name, label(text, _LONGEST_LINE)) for name, text in lines)
        return told or Search(query=person).run(bound)


class Remember(Tool):
    """Keep a note for those in this chat. The chat itself is remembered anyway."""

    text: Words = Field(description="One sentence that stands alone")

    def run(self, bound: Binding) -> str:
        if not 0 < len(self.text.strip()) <= _LONGEST_NOTE:
            raise InvalidInputError(f"text must have 1 to {_LONGEST_NOTE:,} characters")
        room, id = bound.room, bound.require_message()
        members, is_listed = room.members, not (room.partial or room.public)
        room._write(lambda writer: by_tool.note(writer, room.id, id, self.text, members, is_listed))
        return "Noted."


class Confide(Tool):
    """Keep the speaker's message in confidence, from anybody who joins this chat later."""

    previous: bool = Field(False, description="Whether the secret is in their message before it")

    def run(self, bound: Binding) -> str:
        room, id = bound.room, bound.require_message()
        done = room._write(lambda writer: by_tool.confide(writer, room.id, id, self.previous))
        return done.sentence()


class PassOn(Tool):
    """Only when the speaker asks for it: let others be told some of the speaker's own words."""

    widens_or_deletes = True

    to: Identifiers = Field(description='Names, "my mother", a group, or "everyone"')
    words: Words = Field(description="Just the part to pass on, copied exactly from their message")
    after: Words = Field("", description="An ISO date or time before which it stays secret, if any")

    def run(self, bound: Binding) -> str:
        asked = RequestFinding(
            quote="", kind="pass_on", to=self.to[:10], words=(self.words,), after=self._time(bound)
        )
        return bound.request(asked)

    def _time(self, bound: Binding) -> datetime | None:
        if not self.after:
            return None
        try:
            at = datetime.fromisoformat(self.after)
        except ValueError:
            raise InvalidInputError("after must be like 2026-03-02 or 2026-03-02T18:00") from None
        latest = bound.room.recent(1, viewer=bound.speaker)
        zone = latest[0].at.tzinfo if latest else bound.room._runtime.now().tzinfo
        return at if at.tzinfo else at.replace(tzinfo=zone)


class Forget(Tool):
    """Only when the speaker asks for it: delete for good something that they told you."""

    widens_or_deletes = True

    what: Identifier = Field(description='What it is, in their own words, as in "my locker code"')
    values: Identifiers = Field(
        (), description="The exact values, such as a code, if you know them"
    )

    def run(self, bound: Binding) -> str:
        asked = RequestFinding(quote="", kind="forget", about=self.what, words=self.values)
        return bound.request(asked)


_TOOLS: dict[str, type[Tool]] = {
    "search": Search,
    "about": About,
    "remember": Remember,
    "confide": Confide,
    "pass_on": PassOn,
    "forget": Forget,
}


def offered(config: Config) -> list[dict[str, Any]]:
    """OpenAI-style definitions."""
    return [
        {
            "type": "function",
            "function": {
                "name": name,
                "description": tool.__doc__,
                "parameters": _parameters(tool),
            },
        }
        for name, tool in _allowed(config).items()
    ]


def call(bound: Binding, name: object, arguments: object) -> str:
    """A tool's result, or what is wrong with the call. Only a failure of the database raises."""
    allowed = _allowed(bound.room._runtime.config)
    if not isinstance(name, str) or name not in allowed:
        return f"Error: there is no such tool. Use one of {', '.join(allowed)}."
    try:
        given = _parsed(arguments)
        return allowed[name](**{k: v for k, v in given.items() if v is not None}).run(bound)
    except (InvalidInputError, NotFoundError) as error:
        return f"Error: {asking.prose(str(error), 300)}"


def _allowed(config: Config) -> dict[str, type[Tool]]:
    return {n: t for n, t in _TOOLS.items() if config.honour_requests or not t.widens_or_deletes}


def _parameters(tool: type[Tool]) -> dict[str, Any]:
    fields = asking.fields_of(tool)
    described = {
        n: fields[n] | {"description": f.description} for n, f in tool.model_fields.items()
    }
    required = [name for name, field in tool.model_fields.items() if field.is_required()]
    return asking.record(**described) | {"required": required}


def _parsed(arguments: object) -> Mapping[str, Any]:
    if isinstance(arguments, str) and len(arguments) <= 2 * MAX_TEXT_LENGTH:
        with suppress(ValueError, RecursionError):
            arguments = json.loads(arguments or "{}")
    if not (isinstance(arguments, Mapping) and all(isinstance(key, str) for key in arguments)):
        raise InvalidInputError("the arguments must be one JSON object")
    return arguments
