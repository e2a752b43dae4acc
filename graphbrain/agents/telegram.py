"""graphbrain in a python-telegram-bot application. It needs the extra `telegram`."""

import asyncio
import re
import time
from collections.abc import Collection, Coroutine
from datetime import timedelta
from typing import Any, TypeVar

import telegram
from telegram import ChatMember, Message, MessageEntity, Update, User
from telegram.error import BadRequest, RetryAfter
from telegram.ext import Application, TypeHandler

from graphbrain.agents.bots.core import Core
from graphbrain.agents.bots.platform import (
    Change,
    Chat,
    RateLimitedError,
    Readers,
    Received,
    Sent,
    on_loop,
)
from graphbrain.aio.room import AsyncRoom
from graphbrain.brain import Brain
from graphbrain.endpoints.llm import OpenAIModel
from graphbrain.types.errors import InvalidInputError

__all__ = ["Listener", "attach"]

_T = TypeVar("_T")
_App = Application[Any, Any, Any, Any, Any, Any]
_MOST_CHECKED = 30  # members in one listing, since each takes a call


def attach(
    application: _App,
    brain: Brain,
    model: OpenAIModel | None = None,
    *,
    instructions: str | None = None,
    speak_unasked: bool = False,
) -> "Listener":
    """Have a brain hear what a Telegram bot hears. The bot's own handlers run as before.

        listener = attach(application, brain, OpenAIModel("gpt-5-mini"))
        application.run_polling(allowed_updates=Update.ALL_TYPES)

    Args:
        application: Its `allowed_updates` should include `chat_member`, which by default they
            do not.
        brain: Where it is all stored. It stays yours to close, and to run a `worker` on.
        model: Answers direct messages, mentions and replies. Without one, nothing is ever sent.
        instructions: Your own part of the system message, such as a persona.
        speak_unasked: Ask `brain.inner_life` each minute whether to speak in each chat.

    Raises:
        InvalidInputError: If `application` is no `Application`, or if `instructions` or
            `speak_unasked` is given without a model.
    """
    if not isinstance(application, Application):
        raise InvalidInputError(f"attach takes an Application, not {type(application).__name__}")
    platform = _Telegram(application.bot, brain)
    core = Core(brain, platform, model, instructions, speak_unasked)
    return Listener(application, platform, core)


class Listener:
    """Stores what a Telegram bot hears, and answers if it has a model. Get one from `attach`."""

    def __init__(self, application: _App, platform: "_Telegram", core: Core) -> None:
        self._application, self._platform, self._core = application, platform, core
        # In each group only one handler runs, and an earlier group can stop the later ones.
        self._group = min([-999, *application.handlers]) - 1
        self._handler = TypeHandler(Update, self._on_update, block=True)
        application.add_handler(self._handler, self._group)

    async def room(self, message: Message) -> AsyncRoom:
        """The room that a message was said in, with the message stored and the members current.

            room = await listener.room(message)
            speaker = f"telegram:{message.from_user.id}"
            turn = await room.prepare(speaker, message.text, id=str(message.id))

        Args:
            message: The message that your handler was given, as `update.effective_message`.

        Raises:
            GraphbrainError: If the listener is closed.
        """
        self._started()
        return AsyncRoom(await asyncio.wrap_future(self._core.room(_chat_of(message))))

    async def close(self) -> None:
        """Stop listening, and give waiting events 30 seconds. Call it before `shutdown`."""
        self._application.remove_handler(self._handler, self._group)
        await asyncio.to_thread(self._core.close)

    def _started(self) -> None:
        if self._platform.loop is not (loop := asyncio.get_running_loop()):
            self._platform.loop = loop
            self._core.changed(Change("telegram"))

    async def _on_update(self, update: Update, _: Any) -> None:
        self._started()
        if message := update.edited_message:
            edited = self._platform.read(message)
            self._core.edited(_chat_of(message), lambda: edited)
        elif message := update.message:
            chat, left = _chat(message.chat_id), message.left_chat_member
            if message.migrate_to_chat_id:
                self._core.moved(chat, _chat(message.migrate_to_chat_id))
            elif message.migrate_from_chat_id:
                self._core.moved(_chat(message.migrate_from_chat_id), chat)
            elif message.new_chat_members or left:
                joined = [_person(user.id) for user in message.new_chat_members]
                self._core.changed(
                    Change(chat.id, joined, [_person(left.id)] if left else []), chat
                )
            else:
                incoming = self._platform.read(message)
                self._core.heard(_chat_of(message), lambda: incoming)
        elif (event := update.chat_member or update.my_chat_member) and "group" in event.chat.type:
            chat, who = _chat(event.chat.id), [_person(event.new_chat_member.user.id)]
            is_in = _is_in(event.new_chat_member)
            self._core.changed(Change(chat.id, who if is_in else [], [] if is_in else who), chat)


class _Telegram:
    name, limit = "telegram", 4_096

    def __init__(self, bot: telegram.Bot, brain: Brain) -> None:
        self._bot, self._brain = bot, brain
        self.loop: asyncio.AbstractEventLoop | None = None
        self._by_username: dict[str, User] = {}
        self._checked_at: dict[tuple[int, int], float] = {}

    def read(self, message: Message) -> Received:
        # An anonymous administrator or a channel has a stand-in as its `from_user`.
        sender = message.sender_chat or message.from_user or message.chat
        replied = message.reply_to_message
        replied = None if replied and replied.forum_topic_created else replied
        author = replied and (replied.sender_chat or replied.from_user)
        self._remember(message.from_user)
        text = (message.text or message.caption or "").encode("utf-16-le", "replace")
        is_for_bot, mentioned = bool(author and author.id == self._bot.id), {}
        entities = message.entities or message.caption_entities
        for entity in sorted(entities, key=lambda entity: -entity.offset):
            if entity.type not in (MessageEntity.MENTION, MessageEntity.TEXT_MENTION):
                continue
            start, end = 2 * entity.offset, 2 * (entity.offset + entity.length)
            username = text[start:end].decode("utf-16-le", "replace").removeprefix("@").lower()
            user = entity.user or self._by_username.get(username)
            if user.id == self._bot.id if user else username == self._bot.username.lower():
                is_for_bot, name = True, self._brain.agent
            elif user:
                name = mentioned[_person(user.id)] = user.full_name
            else:
                continue
            text = text[:start] + f"@{name}".encode("utf-16-le", "replace") + text[end:]
        words = text.decode("utf-16-le", "replace")
        if words and message.forward_origin:  # as a quotation, it is no claim or request of theirs
            words = "Forwarded:\n" + re.sub("(?m)^", "> ", words)
        return Received(
            id=str(message.id),
            speaker=_person(sender.id),
            name=sender.full_name if isinstance(sender, User) else sender.effective_name,
            text=words,
            at=message.date,
            is_for_bot=is_for_bot,
            is_from_bot=isinstance(sender, User) and sender.is_bot,
            mentioned=mentioned,
            reply_to=str(replied.id) if replied else None,
            reply_to_speaker=_person(author.id) if author else None,
        )

    def escape(self, text: str) -> str:
        """There is no markup without a `parse_mode`, but a username would still notify."""
        return re.sub(r"(?<![\w/])@(?=\w)", "@\u200b", text)

    def chat(self, room: str) -> Chat | None:
        found = re.fullmatch(r"telegram:(-?\d+)", room)
        return _chat(int(found[1])) if found and self.loop else None

    def readers(self, chat: Chat, known: Collection[str]) -> Readers:
        ids = {int(found[1]) for p in known if (found := re.fullmatch(r"telegram:(\d+)", p))}
        return self._call(self._readers(int(chat.id.split(":")[1]), ids - {self._bot.id}))

    def direct(self, person: str) -> Chat:
        if not (chat := Chat(person, is_direct="-" not in person)).is_direct:
            raise LookupError("the sender is anonymous")  # and its id is that of a group
        return chat

    def send(self, chat: Chat, escaped: str, reply_to: str | None) -> Sent:
        id, *topic = map(int, chat.id.split(":")[1:])
        asked = None
        if reply_to and not chat.is_direct:
            asked = telegram.ReplyParameters(int(reply_to), allow_sending_without_reply=True)
        sending = self._bot.send_message(
            id,
            escaped,
            parse_mode=None,
            message_thread_id=topic[0] if topic else None,
            reply_parameters=asked,
            link_preview_options=telegram.LinkPreviewOptions(is_disabled=True),
        )
        sent = self._call(sending)
        return Sent(str(sent.id), sent.date)

    async def _readers(self, id: int, known: set[int]) -> Readers:
        """The list is complete if as many people are confirmed as the group has members."""
        bot = self._bot
        about, admins = await asyncio.gather(bot.get_chat(id), bot.get_chat_administrators(id))
        others = known - {admin.user.id for admin in admins}
        due = sorted(others, key=lambda user: self._checked_at.get((id, user), 0))
        checks = (self._member(id, user) for user in [bot.id, *due[:_MOST_CHECKED]])
        me, *found = await asyncio.gather(*checks)
        count = await bot.get_chat_member_count(id)
        users = {m.user for m in (*admins, *found) if m and _is_in(m) and m.user.id != bot.id}
        for user in users:
            self._remember(user)
        names: dict[str, str | None] = dict.fromkeys(map(_person, due[_MOST_CHECKED:]))
        names |= {_person(user.id): user.full_name for user in users}
        # Telegram vouches for its answers about members only to an administrator.
        is_complete = me and me.status == ChatMember.ADMINISTRATOR and count == len(users) + 1
        has_outsiders = about.username or about.active_usernames or about.linked_chat_id
        is_partial = bool(has_outsiders or not is_complete)
        return Readers(names, is_partial, names if about.has_visible_history else ())

    async def _member(self, chat: int, user: int) -> ChatMember | None:
        self._checked_at[chat, user] = time.monotonic()
        try:
            return await self._bot.get_chat_member(chat, user)
        except BadRequest:
            return None

    def _remember(self, user: User | None) -> None:
        if user and user.username:
            self._by_username[user.username.lower()] = user

    def _call(self, call: Coroutine[Any, Any, _T]) -> _T:
        try:
            return on_loop(self.loop, call)
        except RetryAfter as error:
            pause = error.retry_after
            seconds = pause.total_seconds() if isinstance(pause, timedelta) else pause
            raise RateLimitedError(seconds) from error


def _is_in(member: ChatMember) -> bool:
    is_out = member.status in (ChatMember.LEFT, ChatMember.BANNED)
    return not is_out and getattr(member, "is_member", True)


def _chat(id: int) -> Chat:
    return Chat(f"telegram:{id}", is_direct=id > 0)


def _chat_of(message: Message) -> Chat:
    chat = _chat(message.chat_id)
    if message.is_topic_message:
        return Chat(f"{chat.id}:{message.message_thread_id}", chat, chat.is_direct)
    return chat


def _person(id: int) -> str:
    return f"telegram:{id}"
