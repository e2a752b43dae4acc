"""`graphbrain chat`: talk to the agent as anybody, in any room, with the prompt on view."""

import io
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from math import inf
from typing import Annotated
from uuid import uuid4

import typer

from graphbrain import (
    Brain,
    Config,
    GraphbrainError,
    Initiated,
    InvalidInputError,
    NotFoundError,
    OpenAIModel,
    Room,
)
from graphbrain.cli.configuring import brain_config
from graphbrain.cli.options import (
    Agent,
    BaseUrl,
    EmbedderName,
    Folder,
    Model,
    Tenant,
    load_models,
    open_brain,
)
from graphbrain.cli.output import counted, printable, show
from graphbrain.cli.upkeep import in_words

HELP = """\
/as PERSON           speak as somebody else
/room ID [MEMBER…]   go to a room, or make it; members given replace its list
/join PERSON…        bring people into this room
/leave PERSON…       send them out
/prompt              hide the prompt, or show it again
/retry               ask again for a reply that failed
/tick                do the waiting work, and let the agent speak unasked
/help                show this list
/quit                end the chat, as Ctrl-D and Ctrl-C do
Put an id with spaces in "double quotes". To say a line that begins with /, begin it with //."""
INSTRUCTIONS = "Answer briefly, in plain text."
NO_MODEL = """\
There is no model, so you get prompts and no replies. To add one, give --model NAME with
--base-url URL or OPENAI_API_KEY, as in: --model llama3.2 --base-url http://localhost:11434/v1"""

_HISTORY = 12
_WORD = re.compile(r'"([^"]*)"|(\S+)')

HonourRequests = Annotated[
    bool | None, typer.Option(help='Act on "tell the others" and "forget that". Default: yes.')
]


def chat(
    room: Annotated[str, typer.Argument(help="The room's id. A new one is made.")] = "chat",
    person: Annotated[
        str | None, typer.Argument(help="Whom you speak as. Default: a member, or `user`.")
    ] = None,
    honour_requests: HonourRequests = None,
    model: Model = None,
    embedder: EmbedderName = None,
    base_url: BaseUrl = None,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
) -> None:
    """Talk to the agent as anybody, in any room, with the prompt on view."""
    models = load_models(model, embedder, base_url)
    models["config"] = assistant_config(honour_requests)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  # importing it gives `input` editing and history
    with open_brain(path, agent, tenant, create=True, clock=local_time, **models) as brain:
        session = Session(brain, models.get("llm"), room, person)
        show("Type a line to say it, or /help." + ("" if model else f"\n{NO_MODEL}"))
        try:
            session.run()
        except (EOFError, KeyboardInterrupt):
            print()


def assistant_config(honour_requests: bool | None) -> Config:
    """The `Config` of `chat` and `bot`, which honour requests unless they are told not to."""
    config = brain_config.get() or Config()
    if honour_requests is not None or "honour_requests" not in config.model_fields_set:
        config = config.model_copy(update={"honour_requests": honour_requests is not False})
    return config


def local_time() -> datetime:
    """With this machine's offset, so that "tomorrow" and quiet hours are the user's own."""
    return datetime.now().astimezone()


class Session:
    """Who is speaking where."""

    def __init__(
        self, brain: Brain, model: OpenAIModel | None, room: str, person: str | None
    ) -> None:
        self._brain, self._model, self._shows_prompt = brain, model, True
        self._unanswered: dict[str, tuple[str, str, str]] = {}
        """By room, the speaker, text and id of a line whose reply failed."""
        self._speaker = self._human("user" if person is None else person)
        self._room = self._open(room)
        self._settle(keep_speaker=person is not None)

    def run(self) -> None:
        while (line := self._read()) != "/quit":
            try:
                if line.startswith("/") and not line.startswith("//"):
                    self._obey(*(quoted or bare for quoted, bare in _WORD.findall(line)))
                elif line:
                    self._answer(self._speaker, line.removeprefix("/"), uuid4().hex)
            except GraphbrainError as error:
                _warn(f"error: {error}")

    def _read(self) -> str:
        cue = printable(f"\n{self._speaker} in {self._room.id}> ")
        if sys.stdin.isatty():
            return input(cue).strip()
        line = input().strip()
        show(cue + line)  # nothing echoes a pipe
        return line

    def _obey(self, command: str, *ids: str) -> None:
        commands: dict[str, tuple[Callable[..., None], int, float]] = {  # with how many ids
            "/as": (self._speak_as, 1, 1),
            "/room": (self._enter, 1, inf),
            "/join": (self._join, 1, inf),
            "/leave": (self._leave, 1, inf),
            "/prompt": (self._toggle_prompt, 0, 0),
            "/retry": (self._retry, 0, 0),
            "/tick": (self._tick, 0, 0),
            "/help": (lambda: show(HELP), 0, inf),
        }
        usage = next((line for line in HELP.split("\n") if line.split()[0] == command), None)
        if usage is None or not command.startswith("/"):
            raise InvalidInputError(f"There is no command {command}: see /help")
        if command not in commands or not commands[command][1] <= len(ids) <= commands[command][2]:
            raise InvalidInputError(f"Write {usage.split('  ')[0]}")
        commands[command][0](*ids)

    def _speak_as(self, person: str) -> None:
        self._speaker = self._human(person)
        self._settle(keep_speaker=True)

    def _enter(self, id: str, *members: str) -> None:
        self._room = self._brain.room(id, members) if members else self._open(id)
        self._settle()

    def _join(self, *people: str) -> None:
        self._room.join(*people)
        self._settle(keep_speaker=True)

    def _leave(self, *people: str) -> None:
        if absent := sorted(set(people) - set(self._room.members)):
            raise NotFoundError(f"Not in {self._room.id}: {', '.join(absent)}. Check the id.")
        self._room.leave(*people)
        self._settle()

    def _toggle_prompt(self) -> None:
        self._shows_prompt = not self._shows_prompt
        show(f"The prompt is {'shown' if self._shows_prompt else 'hidden'}.")

    def _tick(self) -> None:
        done = self._brain.tick()
        show(in_words(done))
        if done.failed and (errors := self._brain.status().errors):
            _warn(f"warning: the model could not read some messages, which wait: {errors[0].error}")
        outcome = self._brain.inner_life.tick(self._room)
        if isinstance(outcome, Initiated):
            self._say(outcome.message)
            self._room.observe(self._brain.agent, outcome.message)
        else:
            show(f"{self._brain.agent} stays silent: {outcome.reason}")

    def _retry(self) -> None:
        line = self._unanswered.get(self._room.id)
        if line is None or not self._room.who_knows(line[2]).issuperset(self._room.members):
            raise InvalidInputError("No line that everybody here has heard waits for a reply")
        self._answer(*line)

    def _answer(self, speaker: str, text: str, id: str) -> None:
        # Only a model is sent the history. Without one, the prompt is free to recall it.
        history = _HISTORY if self._model else 0
        turn = self._room.prepare(speaker, text, id=id, instructions=INSTRUCTIONS, history=history)
        if self._shows_prompt:
            show(f"Prompt ({counted(turn.context.tokens, 'token')}):")
            show(f"  {_indented(turn.context.prompt)}")
        if self._model:
            self._unanswered[self._room.id] = speaker, text, id
            try:
                draft = turn.ask(self._model)
            except GraphbrainError as error:
                raise GraphbrainError(f"{error}\nYour line is stored. /retry asks again.") from None
            del self._unanswered[self._room.id]
        for request in self._room.requests():
            if request.message == id:
                show(f"Request to {request.kind.replace('_', ' ')}: {request.outcome}")
        if self._model:
            is_discreet = self._room.check(draft).ok
            self._say(turn.finish(draft))
            if not is_discreet:
                _warn("warning: part of that reply was held back, since it may give away a secret")

    def _say(self, text: str) -> None:
        show(f"{self._brain.agent}: {_indented(text)}")

    def _open(self, id: str) -> Room:
        try:
            return self._brain.room(id)
        except NotFoundError:
            room = self._brain.room(id, [self._speaker])
            show(f"Made the room {id}.")
            return room

    def _settle(self, *, keep_speaker: bool = False) -> None:
        """Say who is here. A member takes over, so that nobody walks in by a stray line."""
        members = self._room.members
        if members and self._speaker not in members and not (keep_speaker or self._room.public):
            self._speaker = members[0]
        here = ", ".join(members) or "nobody"
        outside = "" if self._speaker in members else f" {self._speaker} joins by speaking."
        show(f"In {self._room.id}{' (public)' * self._room.public}: {here}.{outside}")

    def _human(self, person: str) -> str:
        if person == self._brain.agent or not person.strip():
            raise InvalidInputError(f"You cannot speak as {person!r}: name a person, not the agent")
        return person


def _indented(text: str) -> str:
    """So that no later line of it can pass for one of the chat's own."""
    return text.replace("\r\n", "\n").replace("\n", "\n  ")


def _warn(text: str) -> None:
    sys.stdout.flush()
    print(printable(_indented(text)), file=sys.stderr)
