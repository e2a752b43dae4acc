"""graphbrain in a Slack Bolt app. It needs the extra `slack`."""

import html
import re
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from slack_bolt import App, BoltContext
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.web import SlackResponse

from graphbrain.agents.bots.core import Core
from graphbrain.agents.bots.platform import Change, Chat, RateLimitedError, Readers, Received, Sent
from graphbrain.agents.bots.roster import MOST_LOOKED_UP
from graphbrain.brain import Brain
from graphbrain.endpoints.llm import OpenAIModel
from graphbrain.room import Room
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.inputs import MAX_PEOPLE

__all__ = ["Listener", "attach"]

_Json = Mapping[str, Any]
_EVENTS = re.compile(
    "^(message|member_(joined|left)_channel|channel_(un)?shared|(channel|group)_deleted)$"
)
_SPOKEN = (None, "bot_message", "file_share", "me_message", "thread_broadcast")
_CONVERTED = ("channel_convert_to_public", "channel_convert_to_private")
_CODE = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")
_NAMES_LAST = 3_600  # seconds


def attach(
    app: App,
    brain: Brain,
    model: OpenAIModel | None = None,
    *,
    instructions: str | None = None,
    speak_unasked: bool = False,
) -> "Listener":
    """Have a brain hear what a Slack app hears. The app's own listeners run as before.

        listener = attach(app, brain, OpenAIModel("gpt-5-mini"))
        SocketModeHandler(app).start()

    Args:
        app: A `slack_bolt.App`, in Socket Mode or behind HTTP, for one workspace or several.
        brain: Where it is all stored. It stays yours to close, and to run a `worker` on.
        model: Answers direct messages, mentions and replies. Without one, nothing is ever sent.
        instructions: Your own part of the system message, such as a persona.
        speak_unasked: Ask `brain.inner_life` each minute whether to speak in each chat.

    Raises:
        InvalidInputError: If `app` is an `AsyncApp`, or if `instructions` or `speak_unasked` is
            given without a model.
    """
    if not isinstance(app, App):
        raise InvalidInputError(f"attach takes a slack_bolt.App, not {type(app).__name__}")
    platform = _Slack(brain)
    return Listener(app, platform, Core(brain, platform, model, instructions, speak_unasked))


class Listener:
    """Stores what a Slack app hears, and answers if it has a model. Get one from `attach`."""

    def __init__(self, app: App, platform: "_Slack", core: Core) -> None:
        self._platform, self._core = platform, core
        # Bolt acknowledges only what a listener matches, and runs only the first that does.
        app.event(_EVENTS)(lambda: None)
        fallback = app._listeners[-1]

        def graphbrain(body: _Json, context: BoltContext, next: Callable[[], None]) -> None:
            if app._listeners[-1] is not fallback:
                app._listeners = sorted(app._listeners, key=lambda one: one is fallback)
            if _EVENTS.match((event := body.get("event") or {}).get("type", "")):
                self._on_event(self._team(context), event)
            next()

        app.use(graphbrain)

    def room(self, event: Mapping[str, Any], context: BoltContext) -> Room:
        """The room that a message was said in, with the message stored and the members current.

            room = listener.room(event, context)
            speaker = f"slack:{context.team_id}:{event['user']}"
            turn = room.prepare(speaker, event["text"], id=event["ts"])

        Args:
            event: A `message` or `app_mention` event, as Bolt gives it to a listener.
            context: Bolt's argument of that name.

        Raises:
            GraphbrainError: If the listener is closed.
        """
        team = self._team(context)
        self._on_message(team, event)
        return self._core.room(_chat(team, event["channel"], event)).result()

    def close(self) -> None:
        """Stop listening, and give waiting events 30 seconds."""
        self._core.close()

    def _connected(self, team: str, client: WebClient, me: str | None) -> None:
        self._platform.teams[team] = _Team(client, me)
        self._core.changed(Change(f"slack:{team}"))

    def _team(self, context: BoltContext) -> str:
        # In a shared channel, an event's own team may be the sender's.
        login = context.authorize_result
        team = str(login and (login.team_id or login.enterprise_id))
        if team in self._platform.teams:  # its token may have been rotated
            self._platform.teams[team] = _Team(context.client, context.bot_user_id)
        else:
            self._connected(team, context.client, context.bot_user_id)
        return team

    def _on_event(self, team: str, event: _Json) -> None:
        kind, chat = event.get("subtype") or event["type"], _chat(team, event["channel"])
        who = [f"slack:{team}:{event.get('user')}"]
        if kind == "member_joined_channel":
            self._core.changed(Change(chat.id, joined=who), chat)
        elif kind == "member_left_channel":
            self._core.changed(Change(chat.id, left=who), chat)
        elif kind in ("channel_shared", "channel_unshared", *_CONVERTED):
            self._core.changed(Change(chat.id))
        elif kind in ("channel_deleted", "group_deleted"):
            self._core.removed(chat)
        elif kind in ("message_changed", "message_deleted"):
            old, new = event.get("previous_message") or {}, event.get("message") or {}
            chat = _chat(team, event["channel"], new or old)
            if not new or new.get("subtype") == "tombstone":  # what stays of a thread's first
                self._core.deleted(chat, new.get("ts") or event["deleted_ts"])
            elif new.get("text") != old.get("text"):  # a link's preview also arrives as a change
                self._core.edited(chat, lambda: self._platform.read(team, new))
        else:
            self._on_message(team, event)

    def _on_message(self, team: str, event: _Json) -> None:
        author = event.get("user") or event.get("bot_id")
        if event.get("subtype") in _SPOKEN and author not in (None, self._platform.teams[team].me):
            chat = _chat(team, event["channel"], event)
            self._core.heard(chat, lambda: self._platform.read(team, event))


class _Team(NamedTuple):
    client: WebClient
    me: str | None


class _Slack:
    name, limit = "slack", 4_000

    def __init__(self, brain: Brain) -> None:
        self._brain = brain
        self.teams: dict[str, _Team] = {}
        self._names: dict[tuple[str, str], tuple[str | None, float]] = {}

    def read(self, team: str, event: _Json) -> Received:
        me, user, text = self.teams[team].me, event.get("user"), event.get("text") or ""
        users = {code[2] for code in _CODE.finditer(text) if code[1] == "@"}
        names = {
            id: self._name(team, id) or "somebody" for id in sorted(users - {me})[:MOST_LOOKED_UP]
        }

        def readable(code: re.Match[str]) -> str:
            kind, target, label = code.groups()
            if kind == "@":
                return f"@{self._brain.agent if target == me else names.get(target, 'somebody')}"
            if kind:
                return f"#{label or 'channel'}" if kind == "#" else label or f"@{target}"
            return f"{label} ({target})" if label and label not in target else label or target

        return Received(
            id=event["ts"],
            speaker=f"slack:{team}:{user or event.get('bot_id')}",
            name=self._name(team, user) if user else event.get("username"),
            text=html.unescape(_CODE.sub(readable, text)),
            at=_time(event["ts"]),
            is_for_bot=me in users or (me is not None and event.get("parent_user_id") == me),
            is_from_bot="bot_id" in event or user == "USLACKBOT",
            mentioned={f"slack:{team}:{id}": name for id, name in names.items()},
        )

    def escape(self, text: str) -> str:
        return html.escape(text, quote=False)

    def chat(self, room: str) -> Chat | None:
        found = re.fullmatch(r"slack:(\w+):(\w+)", room)
        return _chat(found[1], found[2]) if found and found[1] in self.teams else None

    def readers(self, chat: Chat, known: Collection[str]) -> Readers:
        _, team, channel = chat.id.split(":")
        client, me = self.teams[team]
        about = _call(client.conversations_info, channel=channel)["channel"]
        users: list[str] = []
        cursor = None
        while cursor != "":
            page = _call(client.conversations_members, channel=channel, cursor=cursor, limit=1_000)
            users += page["members"]
            cursor = (page["response_metadata"] or {}).get("next_cursor") or ""
            if len(users) > MAX_PEOPLE:
                return Readers(dict.fromkeys(known), is_partial=True)
        names = {
            f"slack:{team}:{user}": self._name(team, user) if number < MOST_LOOKED_UP else None
            for number, user in enumerate(sorted({*users}.difference([me])))
        }
        # A public channel can be read without joining, and a shared one may be public elsewhere.
        is_shared = any(about.get(f"is_{how}shared") for how in ("", "ext_", "pending_ext_"))
        is_closed = about.get("is_private") or about.get("is_mpim")
        return Readers(names, is_shared or not is_closed, () if about.get("is_mpim") else names)

    def direct(self, person: str) -> Chat:
        _, team, user = person.split(":")
        opened = _call(self.teams[team].client.conversations_open, users=user)
        return _chat(team, opened["channel"]["id"])

    def send(self, chat: Chat, escaped: str, reply_to: str | None) -> Sent:
        _, team, channel, *thread = chat.id.split(":")
        sent = _call(
            self.teams[team].client.chat_postMessage,
            channel=channel,
            thread_ts=thread[0] if thread else None,
            text=escaped,
            mrkdwn=False,
            parse="none",
            link_names=False,
            unfurl_links=False,
            unfurl_media=False,
        )
        return Sent(sent["ts"], _time(sent["ts"]))

    def _name(self, team: str, user: str) -> str | None:
        name, until = self._names.get((team, user), (None, 0))
        if until <= time.monotonic():
            lasts = 60  # after a failure
            with suppress(SlackClientError, OSError):
                found = self.teams[team].client.users_info(user=user)["user"]
                profile, lasts = found.get("profile", {}), _NAMES_LAST
                name = profile.get("display_name") or profile.get("real_name") or found.get("name")
            self._names[team, user] = name, time.monotonic() + lasts
        return name


def _chat(team: str, channel: str, message: _Json | None = None) -> Chat:
    chat = Chat(f"slack:{team}:{channel}", is_direct=channel.startswith("D"))
    if message and message.get("thread_ts") not in (None, message.get("ts")):
        return Chat(f"{chat.id}:{message['thread_ts']}", chat, chat.is_direct)
    return chat


def _call(method: Callable[..., SlackResponse], **arguments: Any) -> SlackResponse:
    try:
        return method(**arguments)
    except SlackApiError as error:
        if error.response.status_code != 429:
            raise
        headers = {name.lower(): value for name, value in error.response.headers.items()}
        raise RateLimitedError(float(headers.get("retry-after", 1))) from error


def _time(ts: str) -> datetime:
    return datetime.fromtimestamp(float(ts), UTC)
