"""graphbrain in a discord.py bot. It needs the extra `discord`."""

import asyncio
from typing import Any

import discord
from discord.ext import commands

from graphbrain.agents.bots.core import Core
from graphbrain.agents.bots.platform import Change
from graphbrain.agents.discord._platform import Discord, chat_at, chat_of, person_id
from graphbrain.aio.room import AsyncRoom
from graphbrain.brain import Brain
from graphbrain.endpoints.llm import OpenAIModel
from graphbrain.types.errors import InvalidInputError

__all__ = ["Listener", "attach"]


def attach(
    bot: commands.Bot | commands.AutoShardedBot,
    brain: Brain,
    model: OpenAIModel | None = None,
    *,
    instructions: str | None = None,
    speak_unasked: bool = False,
) -> "Listener":
    """Have a brain hear what a Discord bot hears. The bot's own handlers run as before.

        listener = attach(bot, brain, OpenAIModel("gpt-5-mini"))
        bot.run(token)

    Args:
        bot: It needs the intents `guilds`, `members` and `message_content`.
        brain: Where it is all stored. It stays yours to close, and to run a `worker` on.
        model: Answers direct messages, mentions and replies. Without one, nothing is ever sent.
        instructions: Your own part of the system message, such as a persona.
        speak_unasked: Ask `brain.inner_life` each minute whether to speak in each chat.

    Raises:
        InvalidInputError: If `bot` is a plain `Client` or lacks an intent, or if `instructions`
            or `speak_unasked` is given without a model.
    """
    if not isinstance(bot, commands.Bot | commands.AutoShardedBot):
        raise InvalidInputError("attach takes a commands.Bot: a plain Client has no add_listener")
    if not (bot.intents.guilds and bot.intents.members and bot.intents.message_content):
        raise InvalidInputError("Give the bot the intents guilds, members and message_content")
    platform = Discord(bot, brain)
    return Listener(platform, Core(brain, platform, model, instructions, speak_unasked))


class Listener:
    """Stores what a Discord bot hears, and answers if it has a model. Get one from `attach`."""

    def __init__(self, platform: Discord, core: Core) -> None:
        self._platform, self._core, self._bot = platform, core, platform.bot
        self._handlers: dict[str, Any] = {
            "on_message": self._on_message,
            "on_raw_message_edit": self._on_edit,
            "on_raw_message_delete": self._on_delete,
            "on_raw_bulk_message_delete": self._on_delete,
            "on_raw_thread_delete": self._on_thread_delete,
            "on_guild_channel_delete": self._on_channel_delete,
            "on_member_join": self._on_member_join,
            "on_member_update": self._on_member_update,
            "on_raw_member_remove": self._on_member_remove,
            "on_thread_member_join": self._on_thread_join,
            "on_raw_thread_member_remove": self._on_thread_leave,
            "on_guild_channel_update": self._on_permissions,
            "on_guild_role_update": self._on_permissions,
            "on_guild_role_delete": self._on_permissions,
            "on_guild_available": self._on_available,
            "on_connect": self._on_connect,
            "on_resumed": self._on_connect,
            "on_disconnect": self._on_disconnect,
        }
        for name, handler in self._handlers.items():
            self._bot.add_listener(handler, name)

    async def room(self, message: discord.Message) -> AsyncRoom:
        """The room that a message was said in, with the message stored and the members current.

            room = await listener.room(message)
            speaker = f"discord:{message.author.id}"
            turn = await room.prepare(speaker, message.clean_content, id=str(message.id))

        Args:
            message: The message that your handler was given, or a command's `context.message`.

        Raises:
            GraphbrainError: If the listener is closed.
        """
        await self._on_message(message)
        return AsyncRoom(await asyncio.wrap_future(self._core.room(chat_of(message))))

    async def close(self) -> None:
        """Stop listening, and give waiting events 30 seconds. Call it before the bot closes."""
        for name, handler in self._handlers.items():
            self._bot.remove_listener(handler, name)
        await asyncio.to_thread(self._core.close)

    async def _on_message(self, message: discord.Message) -> None:
        if message.author != self._bot.user and not message.is_system():
            incoming = self._platform.read(message)
            self._core.heard(chat_of(message), lambda: incoming)

    async def _on_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at:  # a link's preview also arrives as an update
            incoming = self._platform.read(event.message)
            self._core.edited(chat_of(event.message), lambda: incoming)

    async def _on_delete(
        self, event: discord.RawMessageDeleteEvent | discord.RawBulkMessageDeleteEvent
    ) -> None:
        chat = chat_at(event.guild_id, event.channel_id, self._bot.get_channel(event.channel_id))
        is_one = isinstance(event, discord.RawMessageDeleteEvent)
        for id in [event.message_id] if is_one else event.message_ids:  # type: ignore[union-attr]
            self._core.deleted(chat, str(id))

    async def _on_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._core.removed(chat_at(event.guild_id, event.thread_id, event.thread))

    async def _on_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._core.removed(chat_at(channel.guild.id, channel.id))

    async def _on_member_join(self, member: discord.Member) -> None:
        self._core.changed(Change(f"discord:{member.guild.id}", joined=[person_id(member.id)]))

    async def _on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if before.roles != after.roles:
            await self._on_member_join(after)

    async def _on_member_remove(self, event: discord.RawMemberRemoveEvent) -> None:
        self._core.changed(Change(f"discord:{event.guild_id}", left=[person_id(event.user.id)]))

    async def _on_thread_join(self, member: discord.ThreadMember) -> None:
        if member.thread.is_private():
            room = chat_at(member.thread.guild.id, member.thread_id).id
            self._core.changed(Change(room, joined=[person_id(member.id)]))

    async def _on_thread_leave(self, event: discord.RawThreadMembersUpdate) -> None:
        left = [person_id(int(id)) for id in event.data.get("removed_member_ids", ())]
        self._core.changed(Change(chat_at(event.guild_id, event.thread_id).id, left=left))

    async def _on_permissions(self, what: discord.Role | discord.abc.GuildChannel, *_: Any) -> None:
        self._core.changed(Change(f"discord:{what.guild.id}", admits_anybody=True))

    async def _on_available(self, guild: discord.Guild) -> None:
        self._core.changed(Change(f"discord:{guild.id}"))

    async def _on_connect(self) -> None:
        self._platform.is_connected = True

    async def _on_disconnect(self) -> None:
        self._platform.is_connected = False
